<div class="grid grid-cols-4 gap-3 p-3 *:h-20" id="e0">
  <div class="bg-sky-600 [clip-path:polygon(50%_0,100%_100%,0_100%)]" id="e1" />
  <div class="bg-rose-500 [clip-path:circle(40%)]" id="e2" />
  <div class="bg-amber-500 [clip-path:ellipse(50%_30%_at_50%_70%)]" id="e3" />
  <div class="bg-emerald-600 [clip-path:circle(at_30%_40%)]" id="e4" />
  <img src="assets/landscape.jpg" class="w-full object-cover [clip-path:polygon(0_0,100%_0,100%_80%,0_100%)]" id="e5" />
  <div class="bg-violet-600 [clip-path:polygon(evenodd,50%_0,21%_90%,98%_35%,2%_35%,79%_90%)]" id="e6" />
  <div class="rotate-12 bg-slate-800 p-2 text-white [clip-path:polygon(0_0,calc(100%-16px)_0,100%_50%,calc(100%-16px)_100%,0_100%)]" id="e7">
    "Next step"
  </div>
  <div class="bg-cyan-500 mask-b-from-20% [clip-path:polygon(0_0,100%_0,50%_100%)]" id="e8" />
</div>
