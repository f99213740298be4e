import {
  IDENTITY,
  IDENTITY_MAT3,
  applyMat3,
  invertQuat,
  multiplyMat3,
  multiplyQuats,
  normalize,
  normalizeQuat,
  quatLength,
  readQuat,
  rotate,
  rotatedHalfSize,
  scale,
  seededRandom,
  transposeMat3,
  turn,
  turnBetween,
  unrotate,
  writeQuat,
  writeYawPitch,
} from '@gable/core';
import * as THREE from 'three';
import { describe, expect, test } from 'vitest';

const X = [1, 0, 0];
const Y = [0, 1, 0];
const Z = [0, 0, 1];

const near = (numbers) => numbers.map((number) => expect.closeTo(number, 9));
const threeQuat = (parts) => new THREE.Quaternion(...parts);
const threeVector = (parts) => new THREE.Vector3(...parts);
const threeMatrix = (rows) => new THREE.Matrix3(...rows.flat());
const emptyColumns = () => ({ qx: [], qy: [], qz: [], qw: [] });

describe.each([1, 2, 3, 4, 5])('compared with three.js, on the values of seed %i', (seed) => {
  const random = seededRandom(seed);
  const anyPoint = () => [random() * 8 - 4, random() * 8 - 4, random() * 8 - 4];
  const point = anyPoint();
  const from = normalize(anyPoint());
  const to = normalize(anyPoint());
  const angle = random() * 12 - 6;
  const outer = turn(from, angle);
  const inner = turn(to, random() * 12 - 6);
  const outerMatrix = [anyPoint(), anyPoint(), anyPoint()];
  const innerMatrix = [anyPoint(), anyPoint(), anyPoint()];

  test('turn', () => {
    expect(outer).toEqual(near(new THREE.Quaternion().setFromAxisAngle(threeVector(from), angle).toArray()));
  });

  test('rotate', () => {
    expect(rotate(point, outer)).toEqual(near(threeVector(point).applyQuaternion(threeQuat(outer)).toArray()));
  });

  test('unrotate undoes rotate', () => {
    expect(unrotate(rotate(point, outer), outer)).toEqual(near(point));
  });

  test('a rotation times its inverse is no rotation', () => {
    expect(multiplyQuats(outer, invertQuat(outer))).toEqual(near(IDENTITY));
  });

  test('multiplyQuats', () => {
    expect(multiplyQuats(outer, inner)).toEqual(near(threeQuat(outer).multiply(threeQuat(inner)).toArray()));
  });

  test('turnBetween', () => {
    const expected = new THREE.Quaternion().setFromUnitVectors(threeVector(from), threeVector(to));
    expect(turnBetween(from, to)).toEqual(near(expected.toArray()));
  });

  test('rotatedHalfSize', () => {
    const half = point.map(Math.abs);
    const box = new THREE.Box3(threeVector(scale(half, -1)), threeVector(half));
    box.applyMatrix4(new THREE.Matrix4().makeRotationFromQuaternion(threeQuat(outer)));
    expect(rotatedHalfSize(half, outer)).toEqual(near(box.max.toArray()));
  });

  test('writeYawPitch', () => {
    const [yaw, pitch] = point;
    const columns = emptyColumns();
    writeYawPitch(columns, 3, yaw, pitch);
    const expected = new THREE.Quaternion().setFromEuler(new THREE.Euler(pitch, yaw, 0, 'YXZ'));
    expect(readQuat(columns, 3)).toEqual(near(expected.toArray()));
  });

  test('applyMat3', () => {
    const expected = threeVector(point).applyMatrix3(threeMatrix(outerMatrix));
    expect(applyMat3(outerMatrix, point)).toEqual(near(expected.toArray()));
  });

  test('multiplyMat3', () => {
    const expected = threeMatrix(outerMatrix).multiply(threeMatrix(innerMatrix));
    // three.js lists a matrix by columns.
    expect(transposeMat3(multiplyMat3(outerMatrix, innerMatrix)).flat()).toEqual(near(expected.toArray()));
  });
});

test.each([[X], [Y], [Z], [normalize([1, -2, 3])]])('turnBetween takes %j to its opposite', (from) => {
  const opposite = scale(from, -1);
  expect(rotate(from, turnBetween(from, opposite))).toEqual(near(opposite));
});

test('X is reversed about Y, as the frames of saved hinges are', () => {
  expect(turnBetween(X, [-1, 0, 0])).toEqual([0, 1, 0, 0]);
});

test('a direction needs no rotation to reach itself', () => {
  expect(turnBetween(Z, Z)).toEqual(IDENTITY);
});

test('normalizeQuat scales to unit length', () => {
  expect(quatLength(normalizeQuat([1, 2, 3, 4]))).toBeCloseTo(1, 12);
});

test('normalizeQuat keeps the numbers of a rotation that was rounded to 32 bits', () => {
  const rounded = turn(Y, 1).map(Math.fround);
  expect(normalizeQuat(rounded)).toEqual(rounded);
});

test('readQuat reads what writeQuat wrote', () => {
  const columns = emptyColumns();
  writeQuat(columns, 2, [0.1, 0.2, 0.3, 0.4]);
  expect(readQuat(columns, 2)).toEqual([0.1, 0.2, 0.3, 0.4]);
});

test('the identity matrix leaves a point where it is', () => {
  expect(applyMat3(IDENTITY_MAT3, [1, 2, 3])).toEqual([1, 2, 3]);
});

test('the results keep the bits that recordings were made with', () => {
  const random = seededRandom(7);
  const anyQuat = () => normalizeQuat([random() - 0.5, random() - 0.5, random() - 0.5, random() - 0.5]);
  let rotation = IDENTITY;
  let point = [1, 2, 3];
  for (let step = 0; step < 100; step++) {
    rotation = multiplyQuats(rotation, anyQuat());
    point = rotate(point, rotation);
  }
  expect([...rotation, ...point]).toEqual([
    -0.16873527031544205, -0.2494538877687054, 0.9433060080990701, -0.13955264781740773, -3.0830255361680163,
    1.3763645262230129, 1.61262960232308,
  ]);
});
