/** The key under which the online trial's workers find the tried plugin's id in their environment data. */
export const TRIED_PLUGIN = 'gable:tried-plugin';

/** The component that every entity has, whose rows so stand for the making and destroying of entities. */
export const ENTITIES = 'Origin';
