<div class="w-95 space-y-2" id="e0">
  <div class="grid grid-cols-[1fr_2fr] bg-slate-200" id="e1">
    <div class="min-h-4 bg-lime-300" id="e2" />
    <div class="flex flex-wrap" id="e3">
      <div class="h-4 w-5 bg-sky-300" id="e4" />
      <div class="h-4 w-[233.34375px] bg-amber-300" id="e5" />
    </div>
  </div>
  <div class="grid grid-cols-[60px_1fr_minmax(0,1fr)_1fr] bg-slate-200" id="e6">
    <div class="min-h-4 bg-lime-300" id="e7" />
    <div class="min-h-4 bg-lime-300" id="e8" />
    <div class="flex flex-wrap" id="e9">
      <div class="h-4 w-5 bg-sky-300" id="e10" />
      <div class="h-4 w-[86.671875px] bg-amber-300" id="e11" />
    </div>
    <div class="min-h-4 bg-lime-300" id="e12" />
  </div>
  <div class="grid grid-cols-[repeat(auto-fill,minmax(120px,1fr))] bg-slate-200" id="e13">
    <div class="min-h-4 bg-lime-300" id="e14" />
    <div class="flex flex-wrap" id="e15">
      <div class="h-4 w-5 bg-sky-300" id="e16" />
      <div class="h-4 w-[106.671875px] bg-amber-300" id="e17" />
    </div>
  </div>
  <div class="grid grid-cols-[repeat(auto-fit,minmax(50px,1fr))] items-center bg-slate-200" id="e18">
    <div class="min-h-4 bg-lime-300" id="e19" />
    <div class="flex flex-wrap" id="e20">
      <div class="h-4 w-5 bg-sky-300" id="e21" />
      <div class="h-4 w-[106.671875px] bg-amber-300" id="e22" />
    </div>
    <div class="min-h-4 bg-lime-300" id="e23" />
  </div>
  <div class="grid grid-flow-col auto-cols-fr bg-slate-200" id="e24">
    <div class="min-h-4 bg-lime-300" id="e25" />
    <div class="flex flex-wrap" id="e26">
      <div class="h-4 w-5 bg-sky-300" id="e27" />
      <div class="h-4 w-[106.671875px] bg-amber-300" id="e28" />
    </div>
    <div class="min-h-4 bg-lime-300" id="e29" />
  </div>
  <div class="grid grid-cols-[1fr_2fr] [direction:rtl] bg-slate-200" id="e30">
    <div class="min-h-4 bg-lime-300" id="e31" />
    <div class="flex flex-wrap" id="e32">
      <div class="h-4 w-5 bg-sky-300" id="e33" />
      <div class="h-4 w-[233.34375px] bg-amber-300" id="e34" />
    </div>
  </div>
</div>
