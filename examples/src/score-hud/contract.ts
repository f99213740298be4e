import { definePlugin } from '@gable/core';
import score from '../score/contract.ts';

export default definePlugin({ id: 'score-hud', source: import.meta.url, requires: [score] });
