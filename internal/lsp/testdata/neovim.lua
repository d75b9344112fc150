-- Opens a file, types a mistake, applies the server's fix and sees the finding go.
-- The set-up is that of docs/editors.md.

---@type string, string
local server, path = arg[1], arg[2]

vim.lsp.config('hpcvet', {
  cmd = { server, 'lsp' },
  filetypes = { 'c', 'cpp', 'cuda', 'fortran' },
  root_markers = { '.hpcvet.toml', 'compile_commands.json', '.git' },
})
vim.lsp.enable('hpcvet')

---@param what string
---@param holds fun(): boolean
local function await(what, holds)
  assert(vim.wait(60000, holds, 10), 'waited in vain for ' .. what .. ': ' .. vim.inspect(vim.diagnostic.get(0)))
end

vim.cmd('filetype on')
vim.cmd.edit(vim.fn.fnameescape(path))
await('the server', function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end)

local column = assert(vim.fn.getline(2):find('private')) - 1
vim.api.nvim_buf_set_text(0, 1, column, 1, column + #'private', { 'firstprivat' })
await('the finding', function() return #vim.diagnostic.get(0, { lnum = 1 }) == 1 end)
assert(vim.diagnostic.get(0, { lnum = 1 })[1].col == column, 'the finding is in the wrong column')

vim.api.nvim_win_set_cursor(0, { 2, column })
vim.lsp.buf.code_action({ apply = true, filter = function(action) return not action.title:find('^Ignore') end })
await('the finding to go', function() return #vim.diagnostic.get(0) == 0 end)
vim.cmd.write()
