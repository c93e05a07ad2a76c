<div class="space-y-3 p-3 text-sm" id="e0">
  <p class="columns-3 bg-slate-100" id="e1">
    "Reviews, fast builds and honest dashboards. Our platform keeps every deploy traceable, so you can fix what matters first and leave the busywork to automation. Start with a free workspace, invite your colleagues, and"
  </p>
  <div class="columns-[8rem] gap-2 bg-amber-100 *:mb-2 *:break-inside-avoid *:bg-amber-300" id="e2">
    <div class="h-10" id="e3" />
    <div class="h-16" id="e4" />
    <div class="h-6" id="e5" />
    <div class="h-12" id="e6" />
    <div class="h-8" id="e7" />
    <div class="h-5" id="e8" />
  </div>
  <ul dir="rtl" class="columns-2 bg-sky-100" id="e9">
    <li id="e10">
      "Platform keeps"
    </li>
    <li id="e11">
      "Can fix"
    </li>
    <li id="e12">
      "The busywork"
    </li>
    <li id="e13">
      "Free workspace,"
    </li>
    <li id="e14">
      "Only when"
    </li>
  </ul>
  <div class="h-10 w-60 columns-2 bg-rose-100" id="e15">
    "No credit card is required, and you may export everything at any time."
  </div>
</div>
