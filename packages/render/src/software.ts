/**
 * Whether the browser draws WebGL without a GPU. It asks a context of its own, because the game's must be told about
 * multisampling when it is made. `failIfMajorPerformanceCaveat` cannot tell: Chromium's software renderer passes it.
 */
export function drawsInSoftware(): boolean {
  const gl = Object.assign(document.createElement('canvas'), { width: 1, height: 1 }).getContext('webgl2');
  const info = gl?.getExtension('WEBGL_debug_renderer_info');
  const name = info ? String(gl!.getParameter(info.UNMASKED_RENDERER_WEBGL)) : '';
  return /swiftshader|llvmpipe|basic render driver|software/i.test(name);
}
