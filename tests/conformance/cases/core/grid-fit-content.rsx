<div class="p-2 space-y-2 text-sm" id="e0">
  <div class="grid w-fit grid-cols-[fit-content(40px)_auto] gap-12 bg-slate-200" id="e1">
    <div class="min-w-0 bg-sky-300" id="e2">
      "throughput"
    </div>
    <div class="bg-lime-300" id="e3">
      "idle"
    </div>
  </div>
  <div class="grid w-max grid-cols-[1fr_fit-content(40px)] gap-1 bg-slate-200" id="e4">
    <div class="bg-lime-300" id="e5">
      "queue depth"
    </div>
    <div class="min-w-12 whitespace-nowrap bg-sky-300" id="e6">
      "rack node latency"
    </div>
  </div>
  <div class="grid w-fit grid-cols-[fit-content(40px)_fit-content(120px)] bg-slate-200" id="e7">
    <div class="col-span-2 min-w-8 bg-amber-300" id="e8">
      "rack node load now"
    </div>
    <div class="min-w-8 bg-sky-300" id="e9">
      "throughput"
    </div>
    <div class="text-right bg-lime-300" id="e10">
      "ms"
    </div>
  </div>
  <div class="grid grid-rows-[fit-content(40px)_auto] bg-slate-200" id="e11">
    <div class="min-h-0 bg-sky-300" id="e12">
      <div class="h-24" id="e13" />
    </div>
    <div class="h-4 bg-lime-300" id="e14" />
  </div>
</div>
