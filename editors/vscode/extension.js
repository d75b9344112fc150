// @ts-check
const vscode = require('vscode');
const { LanguageClient } = require('vscode-languageclient/node');

/** @type {LanguageClient | undefined} */
let client;

/** @returns {Promise<void>} */
exports.activate = () => {
  const settings = vscode.workspace.getConfiguration('hpcvet');
  client = new LanguageClient(
    'hpcvet',
    { command: settings.get('path', 'hpcvet'), args: ['lsp', ...settings.get('arguments', [])] },
    { documentSelector: ['c', 'cpp', 'cuda-cpp', 'fortran', 'FortranFreeForm', 'FortranFixedForm'].map((language) => ({ language, scheme: 'file' })) },
  );
  return client.start();
};

/** @returns {Promise<void> | undefined} */
exports.deactivate = () => client?.stop();
