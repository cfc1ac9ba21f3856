-- Paths, and files read or written whole.
local errors = require "mcrun.core.errors"
local host = require "mcrun.host.files"
local platform = require "mcrun.core.platform"
local task = require "mcrun.core.task"

local files = {
  kind = host.kind,
  modified_at = host.modified_at,
  create = host.create,
  list = host.list,
  real_path = host.real_path,
  is_locked = host.is_locked,
}

local LARGEST_TEXT = 64 * 1024 * 1024

---`path` as seen from `folder`.
---@param folder string
---@param path string
---@return string
function files.join(folder, path)
  folder, path = platform.tidy(folder), platform.tidy(path)
  if files.is_absolute(path) or folder == "." then
    return path
  end
  return folder:gsub("/+$", "") .. "/" .. path
end

---A drive letter counts on every system, so that a path from Windows is never put under a folder.
---@param path string
---@return boolean
function files.is_absolute(path)
  return platform.tidy(path):find("^/") ~= nil or path:find("^%a:[/\\]") ~= nil
end

---@param path string
---@return string folder which for a root is the root again
function files.folder_of(path)
  path = platform.tidy(path)
  local root, folder = platform.root_of(path), path:match("^(.*)/")
  return not folder and "." or #folder < #root and root or folder
end

---@param path string
---@return string? folder nil for a root
function files.parent_of(path)
  local folder = files.folder_of(path)
  return folder ~= path and folder or nil
end

---@param path string
---@return string
function files.name_of(path)
  return (platform.tidy(path):match("[^/]*$"))
end

---@param path string as a person wrote it
---@return string path with the home folder in place of a leading "~"
function files.expand(path)
  return (platform.tidy(path):gsub("^~%f[/\0]", { ["~"] = platform.home() }))
end

---The file's name without its extension.
---@param path string
---@return string
function files.stem_of(path)
  return (files.name_of(path):gsub("(.)%.[^.]*$", "%1"))
end

---@param path string
---@return string? bytes, string? problem
function files.read(path)
  local file <close>, problem = io.open(path, "rb")
  if not file then
    return nil, problem
  end
  return file:read("a")
end

---@param path string
---@return file*? file, string? problem
local function open_input(path)
  if path == "-" then
    return io.stdin
  end
  return io.open(path, "rb")
end

---Reads a file that a person wrote; "-" is standard input. What is wrong with it is a usage error.
---@param path string
---@return string
function files.read_text(path)
  local file <close>, problem = open_input(path)
  if not file then
    error(errors.new("usage", "cannot read " .. problem))
  end
  local parts, size = {}, 0
  repeat
    local part, trouble = file:read(LARGEST_TEXT // 1024)
    parts[#parts + 1], size = part, size + #(part or "")
    if trouble or size > LARGEST_TEXT then
      errors.raise("usage", "cannot read %s: %s", path, trouble or "it is larger than 64 MB")
    end
  until not part
  local content = table.concat(parts)
  if content:find("^\xFF\xFE") or content:find("^\xFE\xFF") or content:find("^.?\0") then
    errors.raise("usage", "%s is saved as UTF-16; save it as UTF-8", path)
  end
  return content:find("^\u{FEFF}") and content:sub(4) or content
end

---@param path string
---@param bytes string
---@return boolean? written, string? problem
function files.write(path, bytes)
  local file, problem = io.open(path, "wb")
  if not file then
    return nil, problem
  end
  local written, write_problem = file:write(bytes)
  local closed, close_problem = file:close()
  if written and closed then
    return true
  end
  return nil, ("%s: %s"):format(path, write_problem or close_problem)
end

---Writes a file so that no reader ever sees a part of it.
---@param path string
---@param bytes string
---@return boolean? written, string? problem
function files.replace(path, bytes)
  local written, problem = files.write(path .. ".new", bytes)
  if not written then
    return nil, problem
  end
  return os.rename(path .. ".new", path)
end

---Makes a folder and those above it.
---@param path string
---@return boolean? made, string? problem
function files.make_folders(path)
  local made, problem, code = host.make_folder(path)
  if code == "ENOENT" and files.parent_of(path) then
    made, problem = files.make_folders(files.folder_of(path))
    if made then
      made, problem = host.make_folder(path)
    end
  end
  return made or host.kind(path) == "folder" or nil, problem
end

---@param path string
---@return string? path with the ending that it may lack
local function program_at(path)
  for _, ending in ipairs(platform.PROGRAM_ENDINGS) do
    if files.kind(path .. ending) == "file" then
      return path .. ending
    end
  end
  return files.kind(path) == "file" and path or nil
end

---@param program string a path, or a name in PATH
---@return string[] paths of each such file; the shell would run the first
function files.find_programs(program)
  local paths = {}
  local folders = files.name_of(program) ~= program and "." or os.getenv("PATH") or ""
  for folder in folders:gmatch("[^" .. platform.LIST_SEPARATOR .. "]+") do
    paths[#paths + 1] = program_at(files.join(folder, program))
  end
  return paths
end

---Where mcrun keeps what it can make again.
---@return string
function files.cache_folder()
  local folder = os.getenv("MCRUN_CACHE") or platform.cache_home() .. "/mcrun"
  return files.join(files.real_path(".") or ".", folder)
end

---Copies a file, or a folder's content, over whatever is there.
---@param plan CopyPlan
---@return string? problem
function files.copy_tree(plan)
  plan.link, plan.skip = plan.link or {}, plan.skip or {}
  return (task.await(function(done)
    host.copy_tree(plan, done)
  end))
end

---Makes `link` lead to a folder. Where Windows has no junctions, as on FAT or to a share, it
---becomes a copy.
---@param folder string
---@param link string
---@return true? made, string? problem
function files.link(folder, link)
  local made, problem = host.link(folder, link)
  if made or not platform.is_windows or files.kind(link) then
    return made, problem
  end
  problem = files.copy_tree { from = folder, to = link }
  return not problem or nil, problem
end

---@param path string
---@return string? problem
function files.remove_tree(path)
  return (task.await(function(done)
    host.remove_tree(path, done)
  end))
end

---A text that changes whenever a file at or under `path` does.
---@param path string
---@param skip? string[] relative paths
---@return string? listing
---@return string? problem
function files.listing(path, skip)
  local problem, listing = task.await(function(done)
    host.stamp_tree({ from = path, skip = skip or {} }, done)
  end)
  return not problem and listing or nil, problem
end

---@param listing string
---@return table<string, string> stamps by path; each changes whenever its file does
function files.stamps_in(listing)
  local stamps = {}
  for path, stamp in listing:gmatch("([^\0]*)\0([^\0]*)\0") do
    stamps[path] = stamp
  end
  return stamps
end

---The stamps of the files at or under `path`.
---@param path string
---@param skip? string[] relative paths
---@return table<string, string>? stamps by path
---@return string? problem
function files.stamps(path, skip)
  local listing, problem = files.listing(path, skip)
  return listing and files.stamps_in(listing), problem
end

return files
