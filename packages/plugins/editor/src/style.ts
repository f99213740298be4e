export const STYLE = `
.gable-ui .tools { display: grid; gap: 3px; width: 136px; }
.gable-ui .tools button { display: flex; justify-content: space-between; align-items: center; padding: 3px 4px 3px 9px; }
.gable-ui .tools label { display: flex; gap: 6px; justify-content: space-between; align-items: center; margin-top: 3px; }
.gable-ui .tools input { width: 84px; }
.gable-ui .swatches { max-width: min(620px, 56vw); max-height: 92px; overflow: auto; padding: 3px; justify-content: center; }
.gable-ui .swatches .swatch { width: 26px; height: 26px; padding: 0; font-size: 10px; color: #000a; box-shadow: 0 0 0 1px #0005 inset; }
.gable-ui .swatches .swatch[aria-pressed=true] { outline: 2px solid var(--ink); outline-offset: 1px; }
.gable-ui .swatches .swatch.slab { clip-path: inset(45% -4px -4px); }
.gable-ui .swatches .swatch.stairs { clip-path: polygon(0 50%, 50% 50%, 50% 0, 100% 0, 100% 100%, 0 100%); }
.gable-ui .swatches .swatch.pillar { clip-path: inset(-4px 25%); }
.gable-ui .swatches .swatch.fence { clip-path: polygon(0 20%, 38% 20%, 38% 0, 62% 0, 62% 20%, 100% 20%, 100% 45%, 62% 45%, 62% 100%, 38% 100%, 38% 45%, 0 45%); }
.gable-ui .status { text-align: center; }
.gable-ui .status .problem { color: var(--bad); }
.gable-ui .help { columns: 3 210px; column-gap: 22px; width: min(780px, 86vw); }
.gable-ui .help section { margin-bottom: 8px; }
.gable-ui .help h2 { break-after: avoid; }
.gable-ui .help p { display: flex; justify-content: space-between; align-items: center; gap: 8px; margin: 1px 0; break-inside: avoid; }`;
