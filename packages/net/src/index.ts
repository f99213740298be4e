/**
 * Playing together. A plugin that lists {@link net} under `requires` gets the page's {@link Network} as its service.
 *
 * @packageDocumentation
 */
export type * from './api.ts';
export { default as net } from './contract.ts';
export type { WorldLimits } from './authority/limits.ts';
export { type Admission, type Applicant, type ServerConfig, type ServerLimits, defineServer } from './server-config.ts';
