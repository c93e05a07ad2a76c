<div class="flex flex-wrap items-baseline gap-3 p-3 *:rounded *:border *:px-2 *:py-1" id="e0">
  <input type="date" id="e1" />
  <input type="date" value="2024-03-15" class="text-sm" id="e2" />
  <input type="time" value="13:30" id="e3" />
  <input type="time" class="h-12" id="e4" />
  <input type="month" value="2025-09" id="e5" />
  <input type="datetime-local" value="2024-12-01T00:05" class="w-full" id="e6" />
  <input type="color" value="#2563eb" class="h-10 w-14 self-start" id="e7" />
  <input type="number" min="1" max="99" value="12" id="e8" />
  <input type="date" class="bg-slate-800 text-white scheme-dark" id="e9" />
</div>
