/** The table's rows are grids, so that its body can scroll by itself between the headings and the totals. */
export const STYLE = `
.gable-ui .panel:has(> .profiler) { display: flex; flex-direction: column; padding-top: 0; background: #171d27; }
.gable-ui .profiler { --solid: #171d27; width: 470px; max-width: 100%; min-height: 0; display: flex; flex-direction: column; gap: 5px;
  font-size: 12px; font-variant-numeric: tabular-nums; container: profiler / inline-size; overflow: hidden auto; }
.gable-ui .profiler > * { flex: none; }
.gable-ui .profiler header { position: sticky; top: 0; z-index: 2; padding-top: 8px; background: var(--solid); }
.gable-ui .profiler .headline { min-height: 2.9em; margin: 0 0 3px; font-size: 13px; font-weight: 600; overflow-wrap: anywhere; }
.gable-ui .profiler .grow { flex: 1 1 0; min-width: 0; overflow: hidden; white-space: nowrap; text-overflow: ellipsis; }
.gable-ui .profiler :is(button, select) { padding: 2px 8px; }
.gable-ui .profiler h2 { margin: 0; }
.gable-ui .profiler .graphs { display: grid; grid-template-columns: 1fr 1fr; gap: 8px; }
.gable-ui .profiler .graphs h2 { white-space: nowrap; overflow: hidden; }
.gable-ui .profiler .graphs > div { min-width: 0; }
.gable-ui .profiler canvas { position: static; display: block; width: 100%; height: 40px; background: #0004; image-rendering: pixelated; cursor: crosshair; }
.gable-ui .profiler table { display: flex; flex-direction: column; flex: 0 1 auto; height: 205px; min-height: 133px; }
.gable-ui .profiler table:has(.opened) { height: 330px; }
.gable-ui .profiler :is(thead, tbody, tfoot) { display: block; flex: none; overflow: hidden; scrollbar-gutter: stable; }
.gable-ui .profiler tbody { flex: 1 1 0; min-height: 0; overflow-y: auto; }
.gable-ui .profiler thead { border-bottom: 1px solid var(--line); color: var(--dim); }
.gable-ui .profiler tfoot { border-top: 1px solid var(--line); }
.gable-ui .profiler tr { display: grid; grid-template-columns: minmax(0, 1fr) 52px 56px 50px 50px 52px 44px 26px; align-items: center; white-space: nowrap; }
.gable-ui .profiler :is(td, th) { padding: 0 4px; overflow: hidden; text-align: right; font-weight: 400; }
.gable-ui .profiler :is(td, th):nth-child(-n + 2) { text-align: left; text-overflow: ellipsis; }
.gable-ui .profiler table button { min-height: 0; max-width: 100%; padding: 0; border-radius: 2px; overflow: hidden; text-overflow: ellipsis; vertical-align: top; background: none; }
.gable-ui .profiler table button:disabled { opacity: 1; }
.gable-ui .profiler [aria-expanded]::before { content: "▸"; display: inline-block; width: 12px; text-align: left; color: var(--dim); }
.gable-ui .profiler [aria-expanded=true]::before { content: "▾"; }
.gable-ui .profiler [aria-expanded]:disabled::before { visibility: hidden; }
.gable-ui .profiler td.max button { text-decoration: underline dotted var(--dim); }
.gable-ui .profiler td.share { background: linear-gradient(#ffc85740, #ffc85740) left / 0 no-repeat; }
.gable-ui .profiler td.opened { grid-column: 1 / -1; padding: 2px 4px 4px 16px; background: #ffffff0d; }
.gable-ui .profiler th[aria-sort$=ing] { color: var(--accent); }
.gable-ui .profiler .parts [role=row] { display: grid; grid-template-columns: minmax(0, 1fr) 13% 17% 14% 17%; text-align: right; }
.gable-ui .profiler .parts span:first-child { overflow: hidden; text-align: left; text-overflow: ellipsis; }
.gable-ui .profiler .parts [role=cell]:first-child { padding-left: 10px; }
.gable-ui .profiler .parts .bytes { grid-column: 5; }
.gable-ui .profiler .sides { margin-bottom: 5px; }
.gable-ui .profiler table.server { height: 260px; }
.gable-ui .profiler table.server tr { grid-template-columns: minmax(0, 1fr) 22% 24% 24%; }
.gable-ui .profiler table.server tr > :nth-child(2) { text-align: right; }
.gable-ui .profiler input { margin: 0; padding: 0; vertical-align: middle; }
.gable-ui .profiler .worst button { padding: 1px 5px; font-size: 11px; }
.gable-ui .profiler select.grow { flex-basis: 90px; }
.gable-ui .profiler summary span { float: right; }
.gable-ui .profiler .figures { columns: 2 180px; }
.gable-ui .profiler .chart > p { margin: 2px 0; }
.gable-ui .profiler .figures p, .gable-ui .profiler-sign p { display: flex; justify-content: space-between; gap: 8px; margin: 0; }
.gable-ui .profiler summary { cursor: pointer; }
.gable-ui .profiler .track { display: grid; grid-template-columns: 48px 1fr; margin-top: 3px; }
.gable-ui .profiler .track > div { position: relative; overflow: hidden; background: #0004; }
.gable-ui .profiler .flame { position: absolute; height: 15px; overflow: hidden; white-space: nowrap; text-indent: 3px; font-size: 11px; line-height: 15px;
  color: #10141c; box-shadow: -1px 0 0 #0006 inset; cursor: zoom-in; }
.gable-ui :is(.profiler, .profiler-sign) .over { color: var(--bad); }
.gable-ui :is(.profiler, .profiler-sign) i { display: inline-block; width: 8px; height: 8px; margin-right: 5px; border-radius: 2px; }
.gable-ui :is(.profiler, .profiler-sign) i.record { border-radius: 50%; background: #ff4d3d; }
.gable-ui :is(.profiler, .profiler-sign) i.stop { background: var(--ink); }
.gable-ui .profiler-sign { gap: 4px 10px; font-variant-numeric: tabular-nums; }
.gable-ui .profiler-sign span { white-space: nowrap; }
.gable-ui .profiler-sign.row span { min-width: 9.5em; }
.gable-ui .profiler-sign.replay { width: 360px; max-width: 100%; }
.gable-ui .profiler-sign b { overflow: hidden; white-space: nowrap; text-overflow: ellipsis; }
.gable-ui .profiler-sign .bar { width: 100%; }
.gable-ui .profiler-sign .row { margin-top: 4px; }
.gable-ui .profiler-sign .play { min-width: 58px; }
@container profiler (max-width: 420px) {
  .gable-ui .profiler tr { grid-template-columns: minmax(0, 1fr) 50px 46px 50px 24px; }
  .gable-ui .profiler tr > :is(.p50, .p95, .overruns) { display: none; }
}`;
