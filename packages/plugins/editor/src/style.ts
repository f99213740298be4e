export const STYLE = `
.gable-ui .panel:has(> .editor) { padding: 5px; border-radius: 12px; }
.gable-ui .editor .icon { flex: none; width: 20px; height: 20px; fill: none; stroke: currentColor; stroke-width: 1.7; stroke-linecap: round; stroke-linejoin: round; }
.gable-ui .editor button.icon-button { display: inline-flex; gap: 5px; justify-content: center; align-items: center; min-width: 34px; height: 34px; min-height: 0; padding: 0 7px; border-radius: 8px; font-weight: 600; white-space: nowrap; }
.gable-ui .editor .icon-button:not(:hover:enabled, .main, [aria-pressed=true]) { background: none; }
.gable-ui .editor button:is(.main, [aria-pressed=true]), .gable-ui .editor button:is(.main, [aria-pressed=true]):hover:enabled { background: var(--accent); color: #231a05; }
.gable-ui .editor .icon-button span { padding-right: 2px; }
.gable-ui .editor.strip { display: flex; gap: 2px; align-items: center; overflow: auto; }
.gable-ui .editor.strip > * { flex: none; }
.gable-ui .editor.strip > span { padding: 0 6px; }
.gable-ui .editor.strip > hr { width: 1px; height: 20px; margin: 0 3px; border: 0; background: var(--line); }
.gable-ui .editor.strip > hr:first-child { display: none; }
.gable-ui .editor.strip :focus-visible { outline-offset: -2px; }
.gable-ui .editor.tools { display: grid; grid-template-columns: repeat(2, minmax(34px, auto)); }
.gable-ui .editor.tools > :has(span) { grid-column: span 2; }
.gable-ui .editor.tools > hr { grid-column: span 2; width: auto; height: 1px; margin: 3px; }

.gable-ui .editor .field label { display: flex; gap: 8px; align-items: center; min-height: 30px; }
.gable-ui .editor .field label > span:first-child { flex: 1; min-width: min-content; }
.gable-ui .editor .field small { display: block; font-size: 12px; }
.gable-ui .editor .field :is(input, select) { width: 58%; min-width: 0; accent-color: var(--accent); }
.gable-ui .editor .field [type=number] { width: 76px; }
.gable-ui .editor .field [type=checkbox] { width: 18px; height: 18px; margin: 0; }
.gable-ui .editor .field [type=color] { width: 76px; height: 28px; padding: 2px 4px; }
.gable-ui .editor .field [type=range] { width: calc(58% - 42px); margin: 0; padding: 0; }
.gable-ui .editor .field .amount { width: 34px; text-align: right; color: var(--dim); font-variant-numeric: tabular-nums; }
.gable-ui .editor.tool-fields { display: flex; flex-wrap: wrap; gap: 2px 14px; align-items: center; padding: 0 2px 0 6px; }
.gable-ui .editor.tool-fields .field :is(input:not([type]), select, [type=range]) { width: 120px; }

.gable-ui .editor .heading { order: -1; display: flex; gap: 8px; justify-content: space-between; align-items: center; min-height: 34px; }
.gable-ui .editor .heading h1 { margin: 0; min-width: 0; overflow-wrap: anywhere; }
.gable-ui .editor.side { display: flex; flex-direction: column; gap: 4px; width: 270px; max-width: 100%; padding: 0 7px 7px; }
.gable-ui .editor.side h1 { font-size: 15px; }
.gable-ui .editor.side h2 { margin: 8px 0 0; }
.gable-ui .editor.side p { margin: 0; }
.gable-ui .editor .heading button { margin-right: -7px; }
.gable-ui .editor.sheet { display: flex; flex-direction: column; gap: 8px; }
.gable-ui .dialog:has(> .editor.wide) { width: 640px; }
.gable-ui .editor .actions { display: flex; flex-wrap: wrap; gap: 6px; margin-top: 4px; }
.gable-ui .editor .actions button { flex: 1; min-height: 32px; font-weight: 600; white-space: nowrap; }
.gable-ui .editor .problem { color: var(--bad); overflow-wrap: anywhere; }
.gable-ui .editor .tiles { display: grid; grid-template-columns: repeat(auto-fill, minmax(76px, 1fr)); gap: 4px; }
.gable-ui .editor .tiles button { display: grid; justify-items: center; align-content: start; gap: 2px; padding: 6px 3px 4px; border-radius: 8px; font-size: 12px; font-weight: 400; line-height: 1.2; overflow-wrap: anywhere; }
.gable-ui .swatches { max-width: 620px; max-height: 92px; overflow: auto; padding: 3px; justify-content: center; }
.gable-ui .swatches .swatch { width: 26px; height: 26px; padding: 0; font-size: 10px; color: #000a; position: relative; isolation: isolate; }
.gable-ui .swatches button.swatch::before { content: ''; position: absolute; inset: 0; z-index: -1; border-radius: inherit; background: var(--colour); box-shadow: 0 0 0 1px #0005 inset; }
.gable-ui .swatches .swatch[aria-pressed=true] { outline: 2px solid var(--ink); outline-offset: 1px; }
.gable-ui .swatches .swatch.slab::before { clip-path: inset(45% 0 0); }
.gable-ui .swatches .swatch.stairs::before { clip-path: polygon(0 50%, 50% 50%, 50% 0, 100% 0, 100% 100%, 0 100%); }
.gable-ui .swatches .swatch.pillar::before { clip-path: inset(0 25%); }
.gable-ui .swatches .swatch.fence::before { clip-path: polygon(0 20%, 38% 20%, 38% 0, 62% 0, 62% 20%, 100% 20%, 100% 45%, 62% 45%, 62% 100%, 38% 100%, 38% 45%, 0 45%); }
.gable-ui .status { text-align: center; }
.gable-ui .status .problem { color: var(--bad); }
.gable-ui .import { overflow-wrap: anywhere; }
.gable-ui label.import { display: flex; justify-content: space-between; align-items: center; }
@container gable (max-width: 700px) or (max-height: 480px) {
  .gable-ui .panel:has(> .editor) { padding: 3px; }
  .gable-ui .editor.tools { display: flex; }
  .gable-ui .editor.tools > hr { width: 1px; height: 20px; margin: 0 3px; }
  .gable-ui .status { padding: 4px 10px; font-size: 12px; } }`;
