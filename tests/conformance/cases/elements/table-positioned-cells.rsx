<div class="p-3" id="e0">
  <table class="w-full text-sm" id="e1">
    <thead class="sticky top-0 bg-sky-50" id="e2">
      <tr class="border-b-2 border-slate-400" id="e3">
        <th class="sticky left-0 bg-white p-2" id="e4">
          "Name"
        </th>
        <th class="p-2" id="e5">
          "Role"
        </th>
      </tr>
    </thead>
    <tbody class="divide-y divide-slate-400" id="e6">
      <tr id="e7">
        <td class="relative bg-amber-50 p-2" id="e8">
          "Reviews, fast"
        </td>
        <td class="p-2" id="e9">
          "Platform"
        </td>
      </tr>
      <tr id="e10">
        <td class="relative bg-amber-50 p-2" id="e11">
          "Can fix"
        </td>
        <td class="p-2" id="e12">
          "The"
        </td>
      </tr>
    </tbody>
  </table>
</div>
