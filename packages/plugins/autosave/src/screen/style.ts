export const STYLE = `
.gable-ui .dialog:has(.worlds) { width: 560px; }
.gable-ui .dialog:has(.worlds, .world-name) { background: #171d27; }
.gable-ui .worlds-head { display: flex; flex-wrap: wrap; gap: 6px; align-items: center; }
.gable-ui .worlds-head h1 { flex: 1 0 auto; margin: 0; }
.gable-ui .dialog .worlds-head button { padding: 4px 12px; }
.gable-ui .worlds { display: grid; gap: 6px; margin: 4px 0 0; padding: 0; list-style: none; }
.gable-ui .worlds li { display: flex; gap: 6px; min-width: 0; }
.gable-ui .dialog button.world { flex: 1; display: flex; gap: 12px; align-items: center; min-width: 0; padding: 6px; text-align: left; font-weight: 400; }
.gable-ui .dialog button.world-more { flex: none; width: 44px; padding: 0; font-size: 20px; }
.gable-ui .world-picture { flex: none; width: 112px; aspect-ratio: 8 / 5; border-radius: 6px; object-fit: cover; background: linear-gradient(#39506e 60%, #3c5a3f 60%); }
.gable-ui .world-picture.wide { width: 100%; max-height: 22vh; }
.gable-ui .world-words { display: grid; gap: 1px; min-width: 0; }
.gable-ui .world-words b { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.gable-ui .world-words span { font-size: 13px; }
.gable-ui .world-open { color: var(--accent); }
.gable-ui .world-problem { color: var(--bad); overflow-wrap: anywhere; user-select: text; }
.gable-ui .dialog h1.world-name { font-size: 22px; overflow-wrap: anywhere; }
.gable-ui .world-actions { display: grid; grid-template-columns: 1fr 1fr; gap: 6px; }
.gable-ui .world-field { min-height: 40px; font-size: 16px; }
.gable-ui .dialog button.world-danger:enabled { background: var(--bad); color: #2a0a06; }
@media (max-width: 480px) {
  .gable-ui .dialog:has(.worlds, .world-name) { padding: 14px; }
  .gable-ui .world-picture { width: 64px; }
  .gable-ui .dialog button.world { gap: 8px; }
}`;
