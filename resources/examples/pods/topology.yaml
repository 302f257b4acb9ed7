- topology: pods
  cluster_default: true
  torus3d:
    toruses:
      - name: pod
        dims: {x: 8, y: 4, z: 4}
        nodes: "t[001-128]"
        placements:
          - dims: {x: 2, y: 1, z: 1}
          - dims: {x: 2, y: 2, z: 1}
          - dims: {x: 2, y: 2, z: 2}
          - dims: {x: 2, y: 4, z: 2}
          - dims: {x: 2, y: 4, z: 4}
          # It may wrap around in X.
          - dims: {x: 4, y: 4, z: 4}
            anchor_spacing: {x: 2, y: 4, z: 4}

# The same nodes as they stand in their racks.
- topology: racks
  block:
    block_sizes: [32, 64]
    blocks:
      - {block: rack1, nodes: "t[001-032]"}
      - {block: rack2, nodes: "t[033-064]"}
      - {block: rack3, nodes: "t[065-096]"}
      - {block: rack4, nodes: "t[097-128]"}
