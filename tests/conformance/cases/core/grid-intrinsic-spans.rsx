<div class="p-2 space-y-2 text-sm" id="e0">
  <div class="grid w-fit grid-cols-[auto_1fr_auto] gap-1 bg-slate-200" id="e1">
    <div class="bg-sky-300" id="e2">
      "rack node latency"
    </div>
    <div class="col-span-full bg-amber-300" id="e3">
      "queue depth uplink throughput"
    </div>
  </div>
  <div class="grid w-min grid-cols-[1fr_2fr] gap-2 bg-slate-200" id="e4">
    <div class="bg-sky-300" id="e5">
      "ms"
    </div>
    <div class="bg-lime-300" id="e6">
      "p99"
    </div>
    <div class="col-span-2 bg-amber-300" id="e7">
      "throughputs"
    </div>
  </div>
  <div class="grid w-min grid-cols-[auto_auto] gap-2 bg-slate-200" id="e8">
    <div class="bg-sky-300" id="e9">
      "idle"
    </div>
    <div class="min-w-0 pl-2 bg-lime-300" id="e10">
      "throughput"
    </div>
  </div>
  <div class="grid w-min grid-cols-[1fr_3fr] bg-slate-200" id="e11">
    <div class="col-span-2 h-4 w-40 bg-amber-300" id="e12" />
    <div class="h-4 w-20 bg-sky-300" id="e13" />
  </div>
  <div class="grid w-48 grid-cols-2 grid-rows-[auto_1fr_auto] gap-1 bg-slate-200" id="e14">
    <div class="row-span-full bg-amber-300" id="e15">
      <div class="h-24" id="e16" />
    </div>
    <div class="overflow-hidden bg-sky-300" id="e17">
      <div class="h-16" id="e18" />
    </div>
  </div>
</div>
