// Counting workgroups. A large dispatch is cut into rows, since one dimension holds only 65,535.
//!include gpu/encoder.h

fn workgroup_number(id: vec3u) -> u32 {
    return id.y * kWorkgroupsPerRow + id.x;
}

fn groups_for(items: u32, per_group: u32) -> u32 {
    return (items + per_group - 1u) / per_group;
}
