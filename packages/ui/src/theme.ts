export const THEME = `
.gable-ui { --ink: #f3f5f8; --dim: #b3bdca; --paper: #171d27e6; --line: #ffffff24; --accent: #ffc857; --bad: #ff7a6e;
  position: fixed; overflow: hidden; pointer-events: none; color: var(--ink); color-scheme: dark;
  font: 13px/1.45 system-ui, "Segoe UI", sans-serif; user-select: none; -webkit-user-select: none; container: gable / size; }
.gable-ui * { box-sizing: border-box; scrollbar-width: thin; scrollbar-color: #ffffff59 transparent; }
.gable-ui .place { position: absolute; display: grid; grid-template: 100% / 100%; place-items: start;
  inset: max(12px, env(safe-area-inset-top)) max(12px, env(safe-area-inset-right)) max(12px, env(safe-area-inset-bottom)) max(12px, env(safe-area-inset-left)); }
.gable-ui .place > * { grid-area: 1 / 1; width: max-content; max-width: 100%; }
.gable-ui .place[data-place=centre] { z-index: 1; }
.gable-ui .panel { pointer-events: auto; max-width: 100%; overflow: auto; padding: 8px 10px; border-radius: 10px;
  background: var(--paper); box-shadow: 0 0 0 1px var(--line) inset, 0 4px 16px #0004; }
.gable-ui .panel:empty, .gable-ui .hud:empty { display: none; }
.gable-ui .notices { display: flex; flex-direction: column-reverse; overflow: auto; border-radius: 10px; }
.gable-ui .notices > div { flex: none; display: flex; flex-direction: column; gap: 4px; align-items: center; }
.gable-ui .notices .panel { box-shadow: 0 0 0 1px var(--line) inset; }
.gable-ui button.more { height: 36px; padding: 0 14px; border-radius: 18px; pointer-events: auto; background: var(--paper); }
.gable-ui button.more:hover:enabled { background: #39424f; }
.gable-ui .pill { padding: 6px 14px; border-radius: 16px; background: var(--paper); }
.gable-ui .row { display: flex; flex-wrap: wrap; gap: 4px; align-items: center; }
.gable-ui .dim { color: var(--dim); }
.gable-ui h2 { margin: 0 0 4px; font-size: 11px; letter-spacing: .06em; text-transform: uppercase; color: var(--dim); }
.gable-ui button, .gable-ui input, .gable-ui select, .gable-ui textarea { font: inherit; color: inherit; border: 0; border-radius: 6px; padding: 4px 9px; background: #ffffff14; }
.gable-ui input, .gable-ui textarea { user-select: text; -webkit-user-select: text; }
.gable-ui option { background: #171d27; }
.gable-ui button { cursor: pointer; }
.gable-ui button:hover:enabled { background: #ffffff2b; }
.gable-ui button:disabled { opacity: .4; cursor: default; }
.gable-ui button[aria-pressed=true], .gable-ui button[aria-pressed=true]:hover { background: var(--accent); color: #1b1b1b; }
.gable-ui :focus-visible { outline: 2px solid var(--accent); outline-offset: 1px; }
.gable-ui .keys { display: inline-flex; gap: 2px; }
.gable-ui kbd { min-width: 19px; padding: 0 5px; border-radius: 4px; font: 600 11px/18px system-ui, sans-serif; text-align: center;
  white-space: nowrap; background: #ffffff24; box-shadow: 0 1px 0 #0007; }
.gable-ui .label { position: absolute; top: 0; left: 0; padding: 1px 8px; border-radius: 9px; white-space: pre; background: var(--paper); }
.gable-ui .tip { position: absolute; z-index: 5; width: max-content; max-width: min(260px, 100% - 16px); padding: 6px 10px; border-radius: 8px; overflow-wrap: anywhere; background: #0e1219; box-shadow: 0 0 0 1px var(--line) inset, 0 4px 16px #0006; }
.gable-ui .tip kbd { display: inline-block; margin-left: 6px; }
.gable-ui .tip div { color: var(--dim); font-size: 12px; }
.gable-ui .notice { display: flex; gap: 8px; align-items: center; max-width: 560px; user-select: text; overflow-wrap: anywhere; }
.gable-ui .notice button { flex: none; }
.gable-ui .notice.warning { border-left: 4px solid var(--accent); }
.gable-ui .notice.error, .gable-ui .notice.fatal { border-left: 4px solid var(--bad); }
.gable-ui.covered .place > [data-plugin], .gable-ui.covered .label { visibility: hidden; }
.gable-ui.covered .place[data-place=top] { z-index: 3; }
.gable-ui .shade { position: absolute; inset: 0; z-index: 2; display: flex; padding: calc(12px + var(--notices, 0px)) 12px 12px; pointer-events: auto; background: #10141c73; }
.gable-ui .dialog { margin: auto; width: 400px; max-width: 100%; max-height: 100%; overflow: auto; padding: 22px 24px; border-radius: 16px; outline: 0; scroll-padding: 24px;
  display: flex; flex-direction: column; gap: 8px; font-size: 15px; background: var(--paper); box-shadow: 0 0 0 1px var(--line) inset, 0 16px 48px #0007; }
.gable-ui .dialog > * { flex: none; }
.gable-ui .dialog h1 { margin: 0 0 4px; font-size: 26px; line-height: 1.15; }
.gable-ui .dialog h2 { margin: 8px 0 0; font-size: 12px; }
.gable-ui .dialog p { margin: 0 0 6px; }
.gable-ui .dialog button { min-height: 40px; border-radius: 9px; font-weight: 600; }
.gable-ui .dialog button.main, .gable-ui .dialog button.main:hover:enabled { background: var(--accent); color: #231a05; }
.gable-ui .dialog :focus { outline: 2px solid var(--ink); outline-offset: 2px; }
.gable-ui .loading { position: absolute; inset: 0; z-index: 4; display: grid; place-content: center; background: #171d27; }
.gable-ui .loading.over-world { place-content: end center; padding-bottom: 8cqh; background: none; pointer-events: auto; cursor: progress; }
.gable-ui .loading.over-world > div { padding: 10px 16px; border-radius: 10px; background: var(--paper); }
.gable-ui.starting > div > :not(.loading) { opacity: 0; }
.gable-ui .bar { width: 240px; max-width: 100%; height: 6px; margin: 6px 0 4px; border-radius: 3px; background: var(--line); overflow: hidden; }
.gable-ui .bar div { height: 100%; background: var(--accent); }
@supports (animation-timeline: scroll()) { .gable-ui :is(.panel, .dialog):not(.notice) { background: linear-gradient(#fff0, #fff4) bottom / 100% 0 no-repeat var(--paper);
  animation: gable-more-below linear; animation-timeline: scroll(self); } }
@keyframes gable-more-below { 0%, 90% { background-size: 100% 22px; } }
@container gable (max-width: 400px) or (max-height: 400px) { .gable-ui .dialog { padding: 16px; } }
@media (pointer: coarse) { :where(.gable-ui .panel) button { min-height: 32px; } .gable-ui input, .gable-ui textarea { font-size: 16px; } }
`;
