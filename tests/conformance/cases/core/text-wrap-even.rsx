<div class="grid grid-cols-3 gap-x-4 gap-y-2 p-3 text-sm" id="e0">
  <p class="text-pretty" id="e1">
    "May export everything at any time. Teams that ship weekly rely on clear reviews, fast builds"
  </p>
  <p class="text-pretty" id="e2">
    "That ship weekly rely on clear reviews, fast builds and honest dashboards. Our platform keeps every deploy traceable, so you can"
  </p>
  <p class="text-pretty" id="e3">
    "Fast builds and honest dashboards. Our platform keeps every deploy traceable, so"
  </p>
  <p class="text-pretty" id="e4">
    "Keeps every deploy traceable, so you can fix what matters first and leave the"
  </p>
  <p class="text-pretty" id="e5">
    "Fix what matters first and leave the busywork to automation. Start with a free workspace, invite your"
  </p>
  <p class="text-pretty" id="e6">
    "Busywork to automation. Start with a free workspace, invite"
  </p>
  <p class="text-balance" id="e7">
    "Workspace, invite your colleagues, and upgrade only when your traffic really needs it."
  </p>
  <p class="text-balance" id="e8">
    "When your traffic really needs it. No credit card"
  </p>
  <p class="text-balance" id="e9">
    "Credit card is required, and"
    <br id="e10" />
    "Export everything at any time. Teams"
  </p>
  <h2 class="col-span-3 text-center text-2xl font-bold text-balance" id="e11">
    "Ship weekly rely on clear reviews, fast builds and honest dashboards."
  </h2>
</div>
