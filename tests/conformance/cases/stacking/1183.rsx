<div class="p-12" id="e0">
  <div class="bg-fuchsia-500 relative top-2 left-10 w-20 h-16 border-2 border-black" id="e1">
    <div class="bg-slate-400 relative top-2 left-3 w-40 h-16 border-2 border-black -z-10 rounded-2xl" id="e2">
      <div class="bg-red-200 absolute -top-3 left-3 w-20 h-12 border-2 border-black flex" id="e3" />
      <div class="bg-fuchsia-200 relative top-12 left-20 w-20 h-12 border-2 border-black" id="e4" />
      <div class="bg-indigo-500 absolute -top-3 left-20 w-40 h-24 border-2 border-black z-0" id="e5" />
    </div>
  </div>
  <div class="bg-indigo-500 absolute top-12 left-10 w-20 h-24 border-2 border-black" id="e6">
    <div class="bg-teal-500 absolute top-6 left-10 w-20 h-12 border-2 border-black opacity-80 rounded-2xl scale-90" id="e7">
      <div class="bg-sky-200 static mt-2 ml-8 w-40 h-12 border-2 border-black z-20" id="e8" />
      <div class="bg-teal-200 relative top-6 -left-2 w-28 h-24 border-2 border-black scale-90" id="e9">
        <span class="bg-white text-sm" id="e10">
          "inline"
        </span>
      </div>
    </div>
    <div class="bg-slate-200 static -mt-8 ml-2 w-40 h-12 border-2 border-black z-0 opacity-60 overflow-hidden" id="e11">
      <div class="bg-amber-400 absolute -top-3 left-20 w-28 h-16 border-2 border-black" id="e12">
        <span class="bg-white text-sm" id="e13">
          "inline"
        </span>
      </div>
      <div class="bg-teal-300 static -mt-4 ml-8 w-20 h-16 border-2 border-black" id="e14" />
      <div class="bg-slate-500 absolute -top-3 left-3 w-40 h-24 border-2 border-black opacity-80 rotate-6" id="e15" />
    </div>
    <div class="bg-slate-400 absolute top-6 left-3 w-28 h-24 border-2 border-black rounded-2xl overflow-hidden" id="e16">
      <div class="bg-indigo-500 relative -top-3 left-20 w-20 h-16 border-2 border-black z-10 opacity-60" id="e17" />
    </div>
  </div>
</div>
