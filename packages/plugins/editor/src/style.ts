export const STYLE = `
.gable-ui .tools { display: grid; gap: 3px; width: 136px; }
.gable-ui .tools button { display: flex; justify-content: space-between; align-items: center; padding: 3px 4px 3px 9px; }
.gable-ui .tools .mode { font-weight: 600; color: var(--accent); }
.gable-ui .tool-fields { display: grid; gap: 3px; width: 136px; }
.gable-ui .tool-fields label { display: flex; gap: 6px; justify-content: space-between; align-items: center; }
.gable-ui .tool-fields input { width: 84px; }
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
@media (pointer: coarse) {
  .gable-ui .swatches { max-height: 104px; }
  .gable-ui .swatches .swatch { width: 30px; height: 30px; min-height: 0; }
  .gable-ui .tools .keys { display: none; } }
@container gable (max-width: 700px) or (max-height: 480px) {
  .gable-ui .panel[data-plugin=editor] { padding: 5px; }
  .gable-ui .row.strip, .gable-ui .tools.strip { display: flex; flex-wrap: nowrap; justify-content: start; width: auto; max-width: none; overflow: auto; }
  .gable-ui .strip > * { flex: none; }
  .gable-ui .tool-fields label, .gable-ui .strip > span { padding-left: 4px; }
  .gable-ui .tools button { padding: 4px 9px; }
  .gable-ui .tools .keys, .gable-ui .strip .roomy { display: none; }
  .gable-ui .status { padding: 4px 10px; font-size: 12px; } }`;
