export default {
  resolve: { alias: { 'three.quarks': 'brazier/quarks', 'quarks.core': 'brazier/quarks' } },
};
