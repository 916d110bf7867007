// What the server's bundler adds to the language.

/** `import 'texts:study,progress'` has those areas of the catalogue loaded with the module. */
declare module 'texts:*';

/** `import './study.css'` has that sheet loaded with the module. */
declare module '*.css';
