<div class="space-y-3 p-3" id="e0">
  <div class="flex snap-x snap-mandatory gap-3 overflow-x-auto px-8 *:h-14 *:w-40 *:shrink-0 *:snap-start *:bg-sky-500" id="e1">
    <div id="e2" />
    <div id="e3" />
    <div id="e4" />
    <div id="e5" />
  </div>
  <div id="b" class="flex snap-x snap-mandatory gap-3 overflow-x-auto *:h-14 *:w-52 *:shrink-0 *:snap-center *:bg-rose-500">
    <div id="e6" />
    <div id="e7" />
    <div id="e8" />
    <div id="e9" />
  </div>
  <div class="flex snap-x scroll-pl-4 gap-3 overflow-x-auto px-12 *:h-14 *:w-40 *:shrink-0 *:snap-start *:bg-amber-500" id="e10">
    <div id="e11" />
    <div id="e12" />
    <div id="e13" />
    <div id="e14" />
  </div>
</div>
