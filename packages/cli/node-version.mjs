// This is plain JavaScript without imports, since it runs before anything is installed or built, and on any Node.

/** Whether Vite runs on this version of Node. The `engines` field of each package.json says the same. */
export function isSupported(version) {
  const [major, minor] = version.split('.').map(Number);
  if (major === 20) return minor >= 19;
  if (major === 22) return minor >= 12;
  return major > 22;
}

/** Ends the process with a clear message, where it would otherwise fail somewhere inside Vite. */
export function requireSupportedNode() {
  const version = process.versions.node;
  if (isSupported(version)) return;
  console.error(`Gable needs Node 20.19 or a later 20, or else 22.12 or later. This is ${version}.`);
  process.exit(1);
}
