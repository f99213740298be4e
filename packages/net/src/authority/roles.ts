import type { Senders } from '@gable/core';
import type { Role } from '../api.ts';
import { ROLES } from './record.ts';

const LEAST_ROLE = { anyone: 'guest', editors: 'editor', hosts: 'host' } as const satisfies Record<Senders, Role>;

export const isAtLeast = (role: Role, least: Role): boolean => ROLES.indexOf(role) >= ROLES.indexOf(least);

export const isAmong = (role: Role, senders: Senders): boolean => isAtLeast(role, LEAST_ROLE[senders]);

/** Begins a sentence on who may do something. */
export const only = (senders: Senders): string => (senders === 'hosts' ? 'Only a host' : 'Only a host or an editor');
