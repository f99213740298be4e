/**
 * Paints the covered parts of some things over what covers them. `draw` draws those things, and is called twice, with
 * blending on and depth writes off. The stencil keeps a thing from covering itself, and paints each pixel once.
 */
export function paintSilhouettes(gl: WebGL2RenderingContext, draw: () => void): void {
  gl.enable(gl.STENCIL_TEST);
  gl.stencilFunc(gl.EQUAL, 0, 0xff);
  gl.stencilOp(gl.KEEP, gl.KEEP, gl.INCR);
  // Another program drew the depths, and two programs need not agree in the last bit.
  gl.enable(gl.POLYGON_OFFSET_FILL);
  gl.polygonOffset(-1, -4);

  gl.colorMask(false, false, false, false);
  draw();
  gl.colorMask(true, true, true, true);
  gl.depthFunc(gl.GREATER);
  draw();

  gl.depthFunc(gl.LEQUAL);
  gl.disable(gl.POLYGON_OFFSET_FILL);
  gl.disable(gl.STENCIL_TEST);
}
