import { definePlugin } from '@gable/core';
import character from '@gable/plugin-character';
import inventory from '@gable/plugin-inventory';
import mining from '@gable/plugin-mining';

export default definePlugin({ id: 'apples', source: import.meta.url, requires: [character, inventory, mining] });
