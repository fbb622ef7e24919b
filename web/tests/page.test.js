// These share one page and one device, so that each pipeline is compiled once. `node --test page/api.js` runs one alone.
import './page/api.js';
import './page/stage.js';
import './page/paths.js';
// Last, since it destroys the device.
import './page/faults.js';
