<div class="grid grid-cols-4 gap-3 p-3 *:h-24" id="e0">
  <div class="rounded-xl border-4 border-transparent [background:linear-gradient(#fff,#fde)_padding-box,linear-gradient(45deg,red,blue)_border-box]" id="e1" />
  <div class="rounded-xl bg-linear-to-r from-sky-500 to-lime-500 p-2 [mask-composite:exclude]! [mask:linear-gradient(#000_0_0)_content-box,linear-gradient(#000_0_0)]" id="e2" />
  <div class="border-8 border-dashed bg-amber-300 bg-[linear-gradient(teal,teal),linear-gradient(#0000,#0000)] [background-clip:content-box,padding-box] p-3" id="e3" />
  <div class="bg-[url(assets/avatar.png)] bg-size-[768px] bg-center [image-rendering:pixelated]" id="e4" />
</div>
