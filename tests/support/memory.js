/** Live bytes on the thread that it runs on, wasm included, after collecting garbage. */
export async function liveBytes() {
  process.getBuiltinModule('node:v8').setFlagsFromString('--expose-gc');
  const collect = process.getBuiltinModule('node:vm').runInNewContext('gc');
  for (let round = 0; round < 3; round++) await new Promise((resolve) => setTimeout(resolve, 20, collect()));
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}
