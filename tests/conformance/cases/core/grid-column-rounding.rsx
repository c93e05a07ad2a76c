<div class="space-y-2" id="e0">
  <div class="grid min-h-32 grid-cols-5 gap-1 border bg-slate-100" id="e1">
    <div class="bg-sky-300" id="e2" />
    <div class="m-1 bg-amber-300" id="e3">
      "rack load now"
    </div>
    <div class="col-span-4 bg-lime-300" id="e4">
      "idle"
    </div>
  </div>
  <div class="grid grid-cols-5 items-center gap-1 border bg-slate-100" id="e5">
    <div class="h-4 bg-sky-300" id="e6" />
    <div class="m-1 bg-amber-300" id="e7">
      "rack load now"
    </div>
    <div class="m-1 bg-lime-300 col-start-4" id="e8">
      "rack load now"
    </div>
  </div>
</div>
