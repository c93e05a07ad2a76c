<div class="p-2 space-y-2 text-sm" id="e0">
  <div class="grid grid-cols-[auto_1fr] gap-2 bg-slate-200" id="e1">
    <div class="aspect-square bg-sky-300" id="e2" />
    <div class="h-12 bg-lime-300" id="e3">
      "rack node latency"
    </div>
  </div>
  <div class="grid grid-cols-[1fr_1fr_auto] gap-1 bg-slate-200" id="e4">
    <div class="bg-lime-300" id="e5">
      "queue depth uplink throughput of a rack"
    </div>
    <div class="h-14 bg-amber-300" id="e6" />
    <div class="m-1 aspect-video max-w-20 bg-sky-300" id="e7">
      "ms"
    </div>
  </div>
  <div class="grid grid-cols-3 bg-slate-200" id="e8">
    <div class="h-16 bg-lime-300" id="e9" />
    <div class="mx-auto aspect-video bg-sky-300" id="e10" />
    <div class="aspect-square self-start justify-self-end bg-amber-300" id="e11">
      "p99"
    </div>
  </div>
</div>
