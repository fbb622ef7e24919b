import brazier from 'brazier/vite';

export default { plugins: [brazier()] };
