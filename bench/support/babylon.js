/** Stands in for Babylon under noa's mesher. It keeps the finished buffers, and does nothing with them. */
export class Mesh {
  freezeNormals() {}
  freezeWorldMatrix() {}
  dispose() {}
  _refreshBoundingInfo() {}
}

export class VertexData {
  applyToMesh(mesh) {
    mesh.buffers = this;
  }
}

/** All plain colours share one material in noa. */
export class TerrainMatManager {
  getTerrainMatId = () => 1;
  getMaterial = () => null;
}
