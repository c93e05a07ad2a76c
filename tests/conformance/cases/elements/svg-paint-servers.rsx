<div class="flex flex-wrap items-start gap-3 p-3 text-indigo-600" id="e0">
  <svg xmlns="http://www.w3.org/2000/svg" width="96" height="96" viewBox="0 0 48 48" aria-hidden="true" id="e1">
    <defs>
      <linearGradient id="g" x1="0" y1="0" x2="1" y2="1">
        <stop offset="0" stop-color="#4f46e5" />
        <stop offset="100%" stop-color="#f43f5e" stop-opacity="0.5" />
      </linearGradient>
      <clipPath id="c">
        <circle cx="24" cy="24" r="22" />
      </clipPath>
    </defs>
    <g clip-path="url(#c)">
      <rect width="48" height="40" fill="url(#g)" />
    </g>
  </svg>
  <svg class="size-24" viewBox="0 0 48 48" id="e2">
    <radialGradient id="r">
      <stop stop-color="#fde047" />
      <stop offset="1" stop-color="#0f766e" />
    </radialGradient>
    <mask id="m">
      <rect width="48" height="48" fill="white" />
      <circle cx="34" cy="14" r="9" />
    </mask>
    <rect width="48" height="48" rx="8" fill="url(#r)" mask="url(#m)" />
  </svg>
  <svg class="size-24" id="e3">
    <defs>
      <pattern id="p" width="16" height="16" patternUnits="userSpaceOnUse">
        <rect width="8" height="8" class="fill-sky-500" />
      </pattern>
    </defs>
    <rect width="100%" height="100%" fill="url(#p)" />
  </svg>
  <svg class="size-24 fill-emerald-500" viewBox="0 0 48 48" id="e4">
    <rect class="origin-center rotate-45" x="12" y="12" width="24" height="24" />
    <rect class="translate-x-1 fill-rose-500 opacity-50" transform="scale(2)" width="8" height="8" />
    <circle class="hidden" r="48" />
    <circle class="invisible" r="48" />
    <circle cx="42" cy="42" r="5" fill="#1e293b" />
  </svg>
  <svg class="hidden" id="e5">
    <symbol id="s" viewBox="0 0 10 10">
      <path d="M5 0l5 10H0z" />
    </symbol>
  </svg>
  <svg class="size-16 fill-amber-500" id="e6">
    <use href="#s" />
  </svg>
  <svg class="size-16 overflow-visible bg-slate-100" viewBox="0 0 10 10" id="e7">
    <circle cx="5" cy="5" r="5" fill="none" stroke="currentColor" stroke-width="2" />
  </svg>
  <svg class="w-40" viewBox="0 0 80 32" id="e8">
    <text x="40" y="20" text-anchor="middle" class="fill-current text-base font-bold">
      "75 "
      <tspan class="fill-rose-600 font-mono">
        "ms"
      </tspan>
    </text>
  </svg>
  <svg width="1em" height="1em" class="text-4xl" viewBox="0 0 2 2" fill="currentColor" id="e9">
    <circle cx="1" cy="1" r="1" />
  </svg>
  <svg class="size-16" viewBox="0 0 32 32" id="e10">
    <filter id="f">
      <feGaussianBlur stdDeviation="1" />
    </filter>
    <rect x="6" y="6" width="20" height="20" filter="url(#f)" />
  </svg>
  <svg height="40" viewBox="0 0 30 10" class="rounded-full border-2 border-slate-800" id="e11">
    <rect width="30" height="10" fill="#38bdf8" />
  </svg>
</div>
