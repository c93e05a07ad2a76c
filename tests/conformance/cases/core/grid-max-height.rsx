<div class="grid grid-cols-3 items-start gap-x-2 gap-y-16 p-2" id="e0">
  <div class="grid max-h-40 grid-cols-2 grid-rows-[auto_1fr_auto] gap-1 bg-slate-200" id="e1">
    <div class="row-span-full bg-amber-300" id="e2">
      <div class="h-24" id="e3" />
    </div>
    <div class="overflow-hidden bg-sky-300" id="e4">
      <div class="h-16" id="e5" />
    </div>
  </div>
  <div class="grid max-h-24 grid-cols-2 grid-rows-[auto_1fr] gap-1 bg-slate-200" id="e6">
    <div class="row-span-2 bg-amber-300" id="e7">
      <div class="h-32" id="e8" />
    </div>
    <div class="h-6 bg-sky-300" id="e9" />
    <div class="bg-lime-300" id="e10" />
  </div>
  <div class="grid max-h-32 grid-rows-[minmax(20px,60px)_auto_40px] gap-2 bg-slate-200" id="e11">
    <div class="row-span-3 mr-4 min-h-8 bg-amber-300" id="e12">
      <div class="h-26" id="e13" />
    </div>
  </div>
  <div class="grid max-h-20 content-end gap-1 bg-slate-200" id="e14">
    <div class="mr-4 min-h-0 bg-sky-300" id="e15">
      <div class="h-16" id="e16" />
    </div>
    <div class="mr-4 min-h-0 bg-lime-300" id="e17">
      <div class="h-12" id="e18" />
    </div>
  </div>
  <div class="grid max-h-20 grid-rows-[40px] auto-rows-fr gap-1 bg-slate-200" id="e19">
    <div class="mr-4 bg-sky-300" id="e20" />
    <div class="mr-4 min-h-0 bg-lime-300" id="e21">
      <div class="h-24" id="e22" />
    </div>
  </div>
  <div class="grid max-h-48 grid-rows-[30%_70%] bg-slate-200" id="e23">
    <div class="mr-4 bg-sky-300" id="e24">
      <div class="h-12" id="e25" />
    </div>
    <div class="mr-4 bg-lime-300" id="e26">
      <div class="h-8" id="e27" />
    </div>
  </div>
</div>
