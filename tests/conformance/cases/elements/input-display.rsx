<div class="grid grid-cols-3 gap-3 p-3 *:h-12 *:border *:px-2" id="e0">
  <input class="flex" value="Flex field" id="e1" />
  <select class="grid appearance-none" id="e2">
    <option id="e3">
      "Grid select"
    </option>
  </select>
  <input type="submit" value="Go" id="e4" />
  <div class="flex items-center gap-3 border-0!" id="e5">
    <svg xmlns="http://www.w3.org/2000/svg" fill="none" viewBox="0 0 24 24" stroke-width="1.5" stroke="currentColor" class="size-5 rotate-180" id="e6">
      <path stroke-linecap="round" stroke-linejoin="round" d="M17 8l4 4m0 0l-4 4m4-4H3" />
    </svg>
    <svg xmlns="http://www.w3.org/2000/svg" fill="none" viewBox="0 0 24 24" stroke-width="1.5" stroke="currentColor" class="size-5 rotate-45" id="e7">
      <path stroke-linecap="round" stroke-linejoin="round" d="M6 18 18 6M6 6l12 12" />
    </svg>
    <svg xmlns="http://www.w3.org/2000/svg" fill="none" viewBox="0 0 24 24" stroke-width="1.5" stroke="currentColor" class="size-5 translate-y-[0.5px]" id="e8">
      <path stroke-linecap="round" stroke-linejoin="round" d="M4 6h16M4 12h16M4 18h16" />
    </svg>
  </div>
</div>
