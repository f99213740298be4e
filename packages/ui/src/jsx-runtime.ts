/** So that plugins write `"jsxImportSource": "@gable/ui"`, and share one copy of the view library. */
export * from 'preact/jsx-runtime';
