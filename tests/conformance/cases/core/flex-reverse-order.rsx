<div class="space-y-6 p-6" id="e0">
  <div class="flex flex-row-reverse justify-end -space-x-4 space-x-reverse" id="e1">
    <div class="size-12 rounded-full bg-red-500" id="e2" />
    <div class="size-12 rounded-full bg-green-500" id="e3" />
    <div class="size-12 rounded-full bg-blue-500" id="e4" />
  </div>
  <div class="flex flex-col-reverse *:-mt-4" id="e5">
    <div class="size-12 bg-red-500" id="e6" />
    <div class="ml-4 size-12 bg-green-500" id="e7" />
    <div class="size-12 bg-blue-500" id="e8" />
  </div>
  <div class="flex flex-row-reverse justify-end *:relative *:-ml-4" id="e9">
    <div class="size-12 bg-red-500" id="e10" />
    <div class="size-12 bg-green-500" id="e11" />
    <div class="size-12 bg-blue-500" id="e12" />
  </div>
</div>
