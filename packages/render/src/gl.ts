import { type Vec3, rgb, vec } from '@gable/core';

/** An sRGB colour, as `#rrggbb` or as a number, in the linear light that shaders work in. */
export function linear(colour: string | number): Vec3 {
  const bits = typeof colour === 'string' ? rgb(colour) : colour;
  return vec((axis) => {
    const part = ((bits >> (16 - axis * 8)) & 255) / 255;
    return part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4;
  });
}

/** An empty texture for `texelFetch`, left bound. With `layers` it is an array texture. */
export function createDataTexture(
  gl: WebGL2RenderingContext,
  format: GLenum,
  width: number,
  height: number,
  layers?: number,
): WebGLTexture {
  const target = layers ? gl.TEXTURE_2D_ARRAY : gl.TEXTURE_2D;
  const texture = gl.createTexture();
  gl.bindTexture(target, texture);
  if (layers) gl.texStorage3D(target, 1, format, width, height, layers);
  else gl.texStorage2D(target, 1, format, width, height);
  gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  gl.texParameteri(target, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  return texture;
}
