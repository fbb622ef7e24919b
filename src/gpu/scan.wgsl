// Prefix sums across one workgroup, with no subgroup operations.

const kScanSize = 256u;

var<workgroup> scan_sums: array<vec2u, kScanSize>;

struct Scan {
    before: vec2u,  // The sum over the threads before this one.
    total: vec2u,
}

// Every thread of the workgroup must call it. It leaves in `scan_sums` the sum up to and with each thread.
fn scan(thread: u32, value: vec2u) -> Scan {
    var sum = value;
    for (var reach = 1u; reach < kScanSize; reach *= 4u) {
        scan_sums[thread] = sum;
        workgroupBarrier();
        // As a loop, this would make FXC take the barriers for divergent.
        if (thread >= reach) { sum += scan_sums[thread - reach]; }
        if (thread >= 2u * reach) { sum += scan_sums[thread - 2u * reach]; }
        if (thread >= 3u * reach) { sum += scan_sums[thread - 3u * reach]; }
        workgroupBarrier();
    }
    scan_sums[thread] = sum;
    workgroupBarrier();
    let total = scan_sums[kScanSize - 1u];
    workgroupBarrier();
    return Scan(sum - value, total);
}
