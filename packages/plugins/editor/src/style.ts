export const STYLE = `
.gable-ui .panel:has(> .editor) { padding: 5px; border-radius: 12px; }
.gable-ui .editor .icon { flex: none; width: 20px; height: 20px; fill: none; stroke: currentColor; stroke-width: 1.7; stroke-linecap: round; stroke-linejoin: round; }
.gable-ui .editor button.icon-button { display: inline-flex; gap: 5px; justify-content: center; align-items: center; min-width: 34px; height: 34px; min-height: 0; padding: 0 7px; border-radius: 8px; font-weight: 600; white-space: nowrap; }
.gable-ui .editor .icon-button:not(:hover:enabled, .main, [aria-pressed=true]) { background: none; }
.gable-ui .editor button:is(.main, [aria-pressed=true]), .gable-ui .editor button:is(.main, [aria-pressed=true]):hover:enabled { background: var(--accent); color: #231a05; }
.gable-ui .editor .icon-button span { padding-right: 2px; }
.gable-ui .editor.strip { display: flex; gap: 2px; align-items: center; overflow: auto; }
@supports (animation-timeline: scroll()) { .gable-ui .editor.strip { animation: gable-more-beside linear; animation-timeline: scroll(self inline); } }
@keyframes gable-more-beside { 0%, 95% { mask-image: linear-gradient(to left, #0002, #000 36px); } }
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
.gable-ui .editor .tiles .whole-row { grid-column: 1 / -1; margin: 0; padding: 8px; }
.gable-ui .editor .tiles.scrolling { max-height: clamp(90px, 100cqh - 470px, 340px); overflow: auto; }
.gable-ui .editor .tiles.large { grid-template-columns: repeat(auto-fit, minmax(76px, 1fr)); gap: 6px; margin-bottom: 6px; }
.gable-ui .editor .tiles.large button { padding: 12px 2px 10px; overflow-wrap: normal; }
.gable-ui .editor .tiles.large b { margin-top: 4px; font-size: 13px; }
.gable-ui .editor .tiles.large .icon { width: 36px; height: 36px; stroke-width: 1.3; }
.gable-ui .editor form { display: grid; grid-template-columns: minmax(0, 1fr); gap: 6px; }
.gable-ui .editor form > .main { margin-top: 6px; }
.gable-ui .dialog .editor .small { margin: 0; font-size: 13px; overflow-wrap: anywhere; }
.gable-ui .editor .warning { gap: 8px; padding-left: 10px; border-left: 4px solid var(--accent); font-size: 13px; }
.gable-ui .editor .with-button { display: grid; grid-template-columns: minmax(0, 1fr) auto; gap: 4px; align-items: center; }
.gable-ui .editor .with-button select { width: calc(58% - 16px); }

.gable-ui .editor canvas.block { position: static; display: block; width: 42px; height: 42px; }
.gable-ui .editor.swatches .swatch { position: relative; padding: 4px 3px 2px; border-radius: 8px; }
.gable-ui .editor.swatches canvas.block { width: 38px; height: 38px; }
.gable-ui .editor.swatches .swatch:not(:hover, [aria-pressed=true]) { background: none; }
.gable-ui .editor.swatches .icon-button { width: 44px; height: 44px; }
.gable-ui .editor.swatches small { position: absolute; left: 4px; top: 2px; font-size: 9px; font-weight: 600; color: var(--dim); }
.gable-ui .editor button[aria-pressed=true]:has(> .block), .gable-ui .editor button[aria-pressed=true]:has(> .block):hover:enabled { background: #ffffff24; color: inherit; box-shadow: 0 0 0 2px var(--accent) inset; }
.gable-ui .editor form.block-form { grid-template-columns: 180px minmax(0, 1fr); column-gap: 20px; }
.gable-ui .editor .block-form > :is(p, button) { grid-column: 1 / -1; }
.gable-ui .editor .block-form .field label { min-height: 36px; }
.gable-ui .editor .preview { display: grid; place-content: center; justify-items: center; gap: 8px; padding: 10px; border-radius: 12px; text-align: center; background: #ffffff0d; }
.gable-ui .editor .preview canvas.block { width: 96px; height: 96px; }
@container gable (max-width: 540px) { .gable-ui .editor form.block-form { grid-template-columns: minmax(0, 1fr); } }

.gable-ui .status { text-align: center; }
.gable-ui .status .problem { color: var(--bad); }
.gable-ui .import { overflow-wrap: anywhere; }
.gable-ui label.import { display: flex; justify-content: space-between; align-items: center; }
@container gable (max-width: 700px) or (max-height: 480px) {
  .gable-ui .panel:has(> .editor) { padding: 3px; }
  .gable-ui .editor.tools { display: flex; }
  .gable-ui .editor.tools > hr { width: 1px; height: 20px; margin: 0 3px; }
  .gable-ui .editor.swatches canvas.block { width: 28px; height: 28px; }
  .gable-ui .editor.swatches .icon-button { width: 34px; height: 34px; }
  .gable-ui .status { padding: 4px 10px; font-size: 12px; } }`;
