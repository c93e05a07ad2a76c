<div class="grid grid-cols-7 gap-1.5 p-2" id="e0">
  <div class="h-16 border bg-linear-to-br from-lime-200 to-sky-600" id="e1" />
  <div class="h-16 border bg-linear-to-r from-rose-600 to-amber-200" id="e2" />
  <div class="h-16 border bg-radial-[at_0_0] from-white to-violet-700" id="e3" />
  <div class="h-16 border bg-linear-to-r from-black to-white" id="e4" />
  <div class="h-16 border bg-linear-to-l from-sky-900 to-sky-100" id="e5" />
  <div class="h-16 border bg-linear-to-tr from-red-600 to-lime-200" id="e6" />
  <div class="h-16 border bg-linear-to-r from-teal-900 to-white" id="e7" />
  <div class="h-16 border-4 border-black/20 bg-linear-to-br from-lime-200 to-sky-600" id="e8" />
  <div class="h-16 border-4 border-black/20 bg-linear-to-r from-rose-600 to-amber-200" id="e9" />
  <div class="h-16 border-4 border-black/20 bg-radial-[at_0_0] from-white to-violet-700" id="e10" />
  <div class="h-16 border-4 border-black/20 bg-linear-to-r from-black to-white" id="e11" />
  <div class="h-16 border-4 border-black/20 bg-linear-to-l from-sky-900 to-sky-100" id="e12" />
  <div class="h-16 border-4 border-black/20 bg-linear-to-tr from-red-600 to-lime-200" id="e13" />
  <div class="h-16 border-4 border-black/20 bg-linear-to-r from-teal-900 to-white" id="e14" />
  <div class="h-16 border-2 rounded-lg bg-linear-to-br from-lime-200 to-sky-600" id="e15" />
  <div class="h-16 border-2 rounded-lg bg-linear-to-r from-rose-600 to-amber-200" id="e16" />
  <div class="h-16 border-2 rounded-lg bg-radial-[at_0_0] from-white to-violet-700" id="e17" />
  <div class="h-16 border-2 rounded-lg bg-linear-to-r from-black to-white" id="e18" />
  <div class="h-16 border-2 rounded-lg bg-linear-to-l from-sky-900 to-sky-100" id="e19" />
  <div class="h-16 border-2 rounded-lg bg-linear-to-tr from-red-600 to-lime-200" id="e20" />
  <div class="h-16 border-2 rounded-lg bg-linear-to-r from-teal-900 to-white" id="e21" />
</div>
