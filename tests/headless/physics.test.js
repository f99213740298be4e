import { describe } from 'vitest';
import { physicsSuite } from '../support/physics-suite.js';

describe.for(['default', 'simd'])("on Rapier's %s flavour", physicsSuite);
