<div class="p-12" id="e0">
  <div class="bg-amber-500 absolute top-12 left-10 w-20 h-24 border-2 border-black opacity-60" id="e1">
    <div class="bg-sky-200 absolute -top-3 left-10 w-40 h-16 border-2 border-black -z-10 rotate-6" id="e2">
      <div class="bg-indigo-400 absolute top-6 left-3 w-28 h-12 border-2 border-black z-10" id="e3" />
    </div>
  </div>
  <div class="bg-amber-200 absolute top-6 left-10 w-28 h-16 border-2 border-black scale-90 flex" id="e4">
    <div class="bg-lime-400 absolute -top-3 left-10 w-20 h-16 border-2 border-black -z-20" id="e5">
      <div class="bg-fuchsia-200 relative top-12 left-3 w-28 h-24 border-2 border-black z-10" id="e6">
        <span class="bg-white text-sm" id="e7">
          "inline"
        </span>
      </div>
      <div class="bg-lime-300 relative top-6 -left-2 w-28 h-12 border-2 border-black -z-20 opacity-80" id="e8" />
    </div>
    <div class="bg-teal-300 relative -top-3 left-10 w-20 h-12 border-2 border-black flex" id="e9">
      <div class="bg-teal-200 absolute top-2 left-10 w-20 h-24 border-2 border-black rounded-2xl flex" id="e10">
        <span class="bg-white text-sm" id="e11">
          "inline"
        </span>
      </div>
      <div class="bg-slate-400 relative top-2 left-3 w-20 h-12 border-2 border-black z-20" id="e12" />
      <div class="bg-lime-400 relative top-6 left-10 w-40 h-12 border-2 border-black" id="e13">
        <span class="bg-white text-sm" id="e14">
          "inline"
        </span>
      </div>
    </div>
    <div class="bg-indigo-200 static mt-2 ml-8 w-40 h-12 border-2 border-black" id="e15">
      <div class="bg-slate-200 static mt-2 ml-2 w-28 h-12 border-2 border-black z-10 opacity-80" id="e16" />
      <div class="bg-teal-300 absolute top-2 left-20 w-20 h-12 border-2 border-black z-20" id="e17">
        <span class="bg-white text-sm" id="e18">
          "inline"
        </span>
      </div>
    </div>
  </div>
</div>
