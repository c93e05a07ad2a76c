<div class="p-12" id="e0">
  <div class="bg-sky-500 absolute top-12 left-20 w-40 h-12 border-2 border-black" id="e1">
    <div class="bg-red-500 absolute top-6 left-20 w-20 h-24 border-2 border-black z-10" id="e2">
      <div class="bg-lime-300 static mt-2 ml-8 w-40 h-16 border-2 border-black z-0" id="e3">
        <span class="bg-white text-sm" id="e4">
          "inline"
        </span>
      </div>
      <div class="bg-amber-300 relative top-6 left-3 w-20 h-12 border-2 border-black" id="e5">
        <span class="bg-white text-sm" id="e6">
          "inline"
        </span>
      </div>
      <div class="bg-indigo-200 relative top-12 left-10 w-28 h-24 border-2 border-black" id="e7">
        <span class="bg-white text-sm" id="e8">
          "inline"
        </span>
      </div>
    </div>
  </div>
  <div class="bg-teal-500 absolute top-12 -left-2 w-40 h-16 border-2 border-black z-20" id="e9">
    <div class="bg-fuchsia-400 static mt-2 ml-14 w-40 h-12 border-2 border-black z-10 translate-x-4 flex" id="e10">
      <div class="bg-red-300 static -mt-8 ml-2 w-28 h-12 border-2 border-black -z-20" id="e11" />
      <div class="bg-teal-200 absolute -top-3 left-3 w-28 h-24 border-2 border-black z-20 flex" id="e12" />
    </div>
  </div>
  <div class="bg-indigo-300 static -mt-8 ml-2 w-28 h-16 border-2 border-black rounded-2xl scale-90" id="e13">
    <div class="bg-amber-300 relative top-6 left-10 w-40 h-12 border-2 border-black" id="e14">
      <div class="bg-fuchsia-300 static mt-2 ml-8 w-20 h-12 border-2 border-black z-10 overflow-hidden flex" id="e15">
        <span class="bg-white text-sm" id="e16">
          "inline"
        </span>
      </div>
      <div class="bg-sky-400 static -mt-4 ml-14 w-28 h-24 border-2 border-black opacity-80 rounded-2xl" id="e17" />
    </div>
    <div class="bg-sky-500 relative top-12 left-20 w-20 h-24 border-2 border-black" id="e18">
      <div class="bg-teal-500 relative top-6 left-3 w-28 h-16 border-2 border-black flex" id="e19" />
      <div class="bg-amber-300 relative top-6 left-10 w-40 h-12 border-2 border-black" id="e20" />
      <div class="bg-teal-500 absolute top-6 left-3 w-40 h-12 border-2 border-black -z-20" id="e21" />
    </div>
  </div>
</div>
