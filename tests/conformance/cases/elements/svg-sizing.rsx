<div class="space-y-1 p-2 [&_svg]:bg-slate-200" id="e0">
  <svg viewBox="0 0 40 4" id="e1">
    <rect width="20" height="4" fill="#0ea5e9" />
  </svg>
  <svg id="e2">
    <circle cx="50%" cy="50%" r="40" fill="#f97316" />
  </svg>
  <svg width="50%" height="20" id="e3">
    <rect width="50%" height="20" fill="#22c55e" />
  </svg>
  <svg width="60" height="30" class="w-32" viewBox="0 0 10 10" id="e4">
    <rect width="10" height="10" fill="#a855f7" />
  </svg>
  <svg width="60" viewBox="0 0 20 10" id="e5">
    <rect width="10" height="10" fill="#a855f7" />
  </svg>
  <div class="flex gap-2" id="e6">
    <svg class="h-6" viewBox="0 0 30 10" id="e7">
      <rect width="10" height="10" />
    </svg>
    <svg class="w-10" viewBox="0 0 10 10" id="e8">
      <rect width="5" height="10" />
    </svg>
    <span id="e9">
      "Label"
    </span>
  </div>
  <p id="e10">
    "Inline "
    <svg class="inline size-4" viewBox="0 0 2 2" id="e11">
      <circle cx="1" cy="1" r="1" />
    </svg>
    " icon"
  </p>
  <img src="assets/landscape.png" width="90" height="20" alt="" id="e12" />
  <div class="h-16 bg-[url(assets/avatar.png)] bg-contain" id="e13" />
</div>
