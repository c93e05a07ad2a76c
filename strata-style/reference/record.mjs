// Records what Tailwind and Chromium make of class lists, for the tests in `src/compile/tests.rs`.
//
// Usage, in this folder, with `tailwindcss` and `playwright-core` from npm:
//   node record.mjs PATH-TO-CHROMIUM
//
// `families.txt` gets Tailwind's class list, with each run of colours or numbers cut down to one and a count.
// `computed.tsv` gets class lists, each with the computed values that differ from a plain span's.
// Its first line has no classes, and spells out the initial values that Strata keeps as empty lists.
import { readFileSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { chromium } from 'playwright-core'
import { __unstable__loadDesignSystem, compile } from 'tailwindcss'

const source =
  readFileSync(createRequire(import.meta.url).resolve('tailwindcss/index.css'), 'utf8') +
  '@theme { --font-sans: sans-serif; --font-serif: serif; --font-mono: monospace; }'
const all = (await __unstable__loadDesignSystem(source)).getClassList().map(([name]) => name)

let seed = 1
const pick = (items) => items[(seed = (seed * 48271) % 2147483647) % items.length]

const family = (name) =>
  name
    .replace(/-([a-z]+-\d+|[a-z]+)$/, (end) => (all.includes(`caret${end}`) ? '-COLOR' : end))
    .replace(/-[\d.]+$/, '-NUMBER')
    .replace(/-\d+\/\d+$/, '-FRACTION')
    .replace(/-\d+%$/, '-PERCENT')
const members = {}
for (const name of all) (members[family(name)] ??= []).push(name)
const families = Object.values(members)
const samples = families.map(pick)
writeFileSync('families.txt', families.map((names, at) => `${samples[at]} ${names.length}\n`).join(''))

// Classes that fight over a property or share its slots, to check the order of the cascade.
const rivals = [
  /^p[xysetrbl]?-\d$/, /^-?m[xysetrbl]?-\d+$/, /^(inset|inset-[xyse]|top|left|right)-\d$/,
  /^(size|w|h)-(\d+|full|auto)$|sr-only$/, /^rounded(-[a-z]{1,2})?-(sm|lg|full|none)$/,
  /^border(-[xysetl])?(-\d|-red-500|-black)?$|^border-(dashed|none)$/, /^gap(-[xy])?-\d$/,
  /^(flex-(1|auto|none)|grow|grow-0|shrink-0|basis-4)$/, /^col-(span-|start-|end-)?[1-3]$/,
  /^(block|flex|grid|hidden|inline|truncate|line-clamp-2|overflow(-x)?-(auto|visible)|whitespace-pre|text-wrap)$/,
  /^(text-(xs|lg|5xl)|leading-(6|none|tight)|tracking-wide|font-(bold|thin))$/,
  /^(inset-)?(shadow|ring)(-offset)?(-(2|4|sm|lg|none|inset|sky-500|black))?$/,
  /^-?(translate|scale|rotate|skew)(-[xy])?-(2|6|50|none)$/, /^outline(-(2|4|none|dashed|hidden|red-500))?$/,
  /^(blur-sm|blur-none|grayscale|invert|contrast-50|drop-shadow-(sm|none|red-500))$/,
  /^(transition-(opacity|all|none)|duration-(75|300)|ease-(in|linear)|delay-75)$/,
  /^(place-(items|content)|items|justify|content)-(center|start|end)$/,
].flatMap((pattern) => {
  const names = all.filter((name) => pattern.test(name))
  return Array.from({ length: 30 }, () => [...new Set([0, 1, 2, 3].map(() => pick(names)))].join(' '))
})
const written = readFileSync('written.txt', 'utf8').trim().split('\n')
// These need a window, a font, a form control or gradient stops.
const needsMore = /^(container|max-w-prose|appearance-auto|-?bg-(linear|radial|conic)|-?mask-(conic|linear)-\d)|v[wh]$|screen$/
// Strata keeps these in another form than Chromium prints.
const isKeptOtherwise = /^(scrollbar-t(humb|rack)|stroke-(1|none)$|transition(-colors|-transform)?$)/
const lists = [...samples.filter((name) => !needsMore.test(name) && !isKeptOtherwise.test(name)), ...rivals, ...written]

const table = readFileSync('../src/property/table.rs', 'utf8')
const properties = [...table.matchAll(/^ {8}[A-Z]\w+ (\w+):/gm)].map(([, name]) => name.replaceAll('_', '-'))

const browser = await chromium.launch({ executablePath: process.argv[2] })
const page = await browser.newPage()
const css = (await compile(source)).build(lists.flatMap((list) => list.split(' ')))
await page.setContent(`<!doctype html><style>${css}</style><body style="color: #123457; font-size: 16px">`)
const rows = await page.evaluate(([lists, properties]) => {
  const names = [...properties.filter((name) => CSS.supports(name, 'initial')), 'border-spacing', '-webkit-line-clamp']
  const once = (name, list) => (name.endsWith('image') ? list : list.replace(/^(.+?)(, \1)+$/, '$1'))
  const zeroed = (name, value) => (name === 'transform-origin' ? value.replace(/\b0px/g, '0%') : value)
  const values = (list) => {
    const span = document.body.appendChild(Object.assign(document.createElement('span'), { className: list }))
    span.getAnimations().forEach((animation) => animation.cancel())
    const map = span.computedStyleMap()
    const entries = names.map((name) => [name, zeroed(name, once(name, map.getAll(name).join(', ')))])
    span.remove()
    return Object.fromEntries(entries)
  }
  const plain = values('')
  const spelt = names.filter((name) => /^(animation|transition|mask|background|grid-auto|font-family)/.test(name))
  const initial = `\t${spelt.map((name) => `${name}: ${plain[name]}`).join('; ')}\n`
  return [initial, ...lists.map((list) => {
    const own = values(list)
    const isCurrent = (name) => /.-color$/.test(name) && name !== 'background-color' && own[name] === own.color
    const differing = names.filter((name) => own[name] !== plain[name] && !isCurrent(name))
    // Tailwind fills a mask's unused slots with white, and a shadow's with nothing.
    const filler = /linear-gradient\(rgb\(255, 255, 255\), rgb\(255, 255, 255\)\)|rgba\(0, 0, 0, 0\) 0px 0px 0px 0px( inset)?/g
    const tidy = (name) => own[name].replace(filler, '').replace(/(, )+/g, ', ').replace(/^, |, $/g, '') || 'none'
    return `${list}\t${differing.map((name) => `${name}: ${tidy(name)}`).join('; ')}\n`
  })]
}, [lists, properties])
writeFileSync('computed.tsv', rows.join(''))
await browser.close()
