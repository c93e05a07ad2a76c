<div class="space-y-4 p-4" id="e0">
  <input type="range" value="30" class="h-2 w-full appearance-none rounded-lg bg-gray-200" id="e1" />
  <input type="range" class="w-full appearance-none [&::-webkit-slider-runnable-track]:h-2 [&::-webkit-slider-runnable-track]:rounded-full [&::-webkit-slider-runnable-track]:bg-sky-200 [&::-webkit-slider-thumb]:-mt-2 [&::-webkit-slider-thumb]:size-6 [&::-webkit-slider-thumb]:appearance-none [&::-webkit-slider-thumb]:rounded-md [&::-webkit-slider-thumb]:border-4 [&::-webkit-slider-thumb]:border-sky-700 [&::-webkit-slider-thumb]:bg-white" id="e2" />
  <div id="e3">
    "Gain "
    <input type="range" value="80" class="appearance-none bg-amber-200" id="e4" />
  </div>
  <progress value="40" max="100" class="h-3 w-full appearance-none overflow-hidden rounded-full [&::-webkit-progress-bar]:bg-slate-200 [&::-webkit-progress-value]:bg-violet-500" id="e5">
    "40%"
  </progress>
  <div id="e6">
    <select multiple class="appearance-none border px-1" id="e7">
      <option id="e8">
        "One"
      </option>
      <option selected id="e9">
        "Two"
      </option>
      <option id="e10">
        "Three"
      </option>
    </select>
    " "
    <select class="appearance-none border" id="e11">
      <optgroup label="North" id="e12">
        <option id="e13">
          "Norway"
        </option>
      </optgroup>
    </select>
    " "
    <span class="leading-none" id="e14">
      <sup class="text-sm" id="e15">
        "$"
      </sup>
      "5"
    </span>
  </div>
</div>
