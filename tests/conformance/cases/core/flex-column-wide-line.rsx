<div class="py-2 pl-32 space-y-2 text-sm" id="e0">
  <div class="flex w-16 flex-col flex-wrap items-center gap-1 bg-slate-200" id="e1">
    <div class="bg-sky-300" id="e2">
      "ms latency rack"
    </div>
    <div class="h-4 w-32 bg-amber-300" id="e3" />
  </div>
  <div class="flex h-24 w-16 flex-col-reverse flex-wrap items-end gap-1 bg-slate-200" id="e4">
    <div class="m-1 bg-sky-300" id="e5">
      "rack node idle"
    </div>
    <div class="h-4 w-32 bg-amber-300" id="e6" />
    <div class="bg-lime-300" id="e7">
      "queue depth uplink"
    </div>
  </div>
  <div class="flex w-16 flex-col flex-wrap-reverse items-start bg-slate-200" id="e8">
    <div class="max-w-20 bg-sky-300" id="e9">
      "ms latency rack"
    </div>
    <div class="mx-auto w-fit bg-lime-300" id="e10">
      "queue depth"
    </div>
    <div class="h-4 w-32 bg-amber-300" id="e11" />
  </div>
</div>
