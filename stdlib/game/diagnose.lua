-- Names the cause of a failed start or a crash, from what Java and the loaders print.
local java = require "mcrun.game.java"
local re = require "mcrun.core.re"
local text = require "mcrun.core.text"

---@class Finding
---@field problem string
---@field fix string
---@field is_fatal? boolean the game will not start

local SEARCHED_LINES = 5000
local LONGEST_LINE = 2000
local MOST_NAMED = 5
---A class file's major version, less this, is its Java's.

local CHOOSE_JAVA = 'install Java %s and set the instance\'s "javaVersion" or "javaExe"'

---@class Symptom
---@field patterns string[] the first that matches gives the captures
---@field problem string a format for the captures, or with `each` for the list of what it makes
---@field fix string a format for the captures
---@field each? string a format for every line that matches
---@field is_class_version? boolean the first capture is a class file's version

---In the order of precedence: a cause stands before what it can lead to.
---@type Symptom[]
local SYMPTOMS = {
  {
    patterns = { "You need to agree to the EULA" },
    problem = "Minecraft's EULA has not been accepted",
    fix = "read https://aka.ms/MinecraftEULA and, if you agree, write eula=true in eula.txt in "
      .. "the server's folder; mcrun never does that for you",
  },
  {
    patterns = {
      [[more recent version of the Java Runtime \(class file version (\d{2,3})]],
      [[Unsupported major\.minor version (\d{2,3})]],
    },
    is_class_version = true,
    problem = "this Java is too old: the game or a mod needs Java %s",
    fix = CHOOSE_JAVA,
  },
  {
    patterns = {
      [[requires running the server with Java (\d+) or above]],
      [[requires version (\d+)[^,]* of (?:'[^']*' \(java\)|java), but only the wrong version]],
      [[Current Java is \d+ but we require at least (\d+)]],
      [[The requested compatibility level JAVA_(\d+) could not be set]],
    },
    problem = "this Java is too old: the game or a mod needs Java %s",
    fix = CHOOSE_JAVA,
  },
  {
    patterns = { [[Only up to Java (\d+) is supported]] },
    problem = "this Java is too new: the server runs on Java %s at most",
    fix = CHOOSE_JAVA,
  },
  {
    patterns = { [[AppClassLoader cannot be cast to (?:class )?java\.net\.URLClassLoader]] },
    problem = "this Java is too new: this loader runs only on Java 8",
    fix = CHOOSE_JAVA:format(8),
  },
  {
    patterns = { [[IllegalArgumentException: Unsupported class file major version (\d{2,3})]] },
    is_class_version = true,
    problem = "the loader cannot read the classes of Java %s",
    fix = 'update the loader, or set the instance\'s "javaExe" to the Java that the game came with',
  },
  {
    patterns = { [[^Unrecognized (?:VM )?option:? '?([^']+)]] },
    problem = "this Java does not know the option %s",
    fix = 'take it out of the instance\'s "args", or choose another Java with "javaExe"',
  },
  {
    patterns = {
      [[^Error: Unable to access jarfile (.+)]],
      [[^Error: could not open `(.+)']],
      [[The Minecraft server \.JAR is missing \((.+)\)]],
    },
    problem = "%s is missing",
    fix = "run the loader's installer in the game's folder, or correct the instance's \"args\"",
  },
  {
    patterns = { [[(\S*session\.lock): already locked]] },
    problem = "the world is open in another game, which holds %s",
    fix = "close that game; 'mcrun ps' lists those that mcrun keeps running",
  },
  {
    patterns = { "Cannot assign requested address" },
    problem = "the server is set to listen on an address that this machine does not have",
    fix = "empty server-ip in server.properties",
  },
  {
    patterns = {
      "FAILED TO BIND TO PORT",
      "(?:BindException|bind.* failed).*Address already in use",
    },
    problem = "a port that the game listens on is in use",
    fix = "stop the program that holds it ('mcrun ps' lists the games that mcrun keeps running), "
      .. "or choose another port",
  },
  {
    patterns = {
      [[Mod '.*?' \(([\w.-]+)\) \S+ requires (.+?), which is missing]],
      [[Mod '.*?' \(([\w.-]+)\) \S+ requires (.+?, but only the wrong version is present: [^!]+)]],
      [[Mod (\S+) requires (\S+ (?:any|between .+|[\d.]\S*(?: or above| and above.*)?))$]],
      [[MissingModsException: Mod (\S+) \(.*\) requires \[(.+)\]$]],
      [[^(?:\S.*: )?([^:]+?) requires (.+?), which is missing]],
    },
    each = "%s needs %s",
    problem = "a dependency is not met: %s",
    fix = "put a fitting version of it in the game's mods folder, or pass it with --mod",
  },
  {
    patterns = { [[Mod ID: '([^']+)', Requested by: '([^']+)', Expected range: '([^']*)']] },
    each = "%s is wanted by %s (version %s)",
    problem = "a dependency is not met: %s",
    fix = "put a fitting version of it in the game's mods folder, or pass it with --mod",
  },
  {
    patterns = { "Found duplicate mods", "DuplicateModsFoundException" },
    problem = "a mod is installed twice",
    fix = "remove one of its jars from the mods folder; 'mcrun doctor' names them",
  },
  {
    patterns = {
      [[OutOfMemoryError: (.+)]],
      [[^(Could not reserve enough space) for]],
      [[(insufficient memory) for the Java Runtime Environment]],
      [[^(Too small maximum heap)]],
    },
    problem = "Java ran out of memory (%s)",
    fix = 'set -Xmx in the instance\'s "args" to what the game needs and this machine has free',
  },
  {
    patterns = {
      [[Mixin apply for mod (\S+) failed (\S+)]],
      [[Mixin \[\S+ from mod ([\w.-]+)\] from phase \[\w+\] in config \[([^]\s]+)\] FAILED]],
    },
    problem = "a mixin of the mod %s could not be applied (%s)",
    fix = "use a build of %s for this game and loader, or remove the mod that it conflicts with",
  },
  {
    patterns = {
      [[Mixin apply failed (\S+)]],
      [[Mixin \[(\S+)\] from phase .* FAILED]],
      [[Critical injection failure: .* in (\S+\.json:\S+)]],
      [[Mixin transformation of (\S+) failed]],
    },
    problem = "a mixin could not be applied (%s)",
    fix = "use builds of the mods for this game and loader, or remove the one that conflicts",
  },
  {
    patterns = {
      [[Attempted to load class (\S+) for invalid dist DEDICATED_SERVER]],
      [[Cannot load class (\S+) in environment type SERVER]],
    },
    problem = "a mod uses %s, which only a client has",
    fix = "give that mod to the client alone, or keep that code out of what the server loads",
  },
  {
    patterns = {
      [[X11: (?:The DISPLAY environment variable is missing|Failed to open display.*)]],
      [[Failed to initialize GLFW.*]],
      [[GLFW error 6554[23]\b.*]],
      [[Pixel format not accelerated|No OpenGL context found|Could not open X display connection]],
    },
    problem = "the client has no display with OpenGL (%s)",
    fix = "install Xvfb and Mesa (xvfb and libgl1-mesa-dri on Debian) and unset DISPLAY, or update "
      .. "the graphics driver; --client bot needs neither",
  },
}

---@param lines string[]
---@param pattern string
---@return string[][] captures of each line that matches
local function matches(lines, pattern)
  local regex, found = re.compile(pattern), {}
  for _, line in ipairs(lines) do
    found[#found + 1] = regex:find(line) and { re.match(line, regex) } or nil
  end
  return found
end

---@param format string
---@param found string[][]
---@return string
local function list_each(format, found)
  local named, seen = {}, {}
  for _, captures in ipairs(found) do
    local phrase = format:format(table.unpack(captures))
    named[#named + 1], seen[phrase] = not seen[phrase] and phrase or nil, true
  end
  local rest = #named > MOST_NAMED and ("; and %d more"):format(#named - MOST_NAMED) or ""
  return table.concat(named, "; ", 1, math.min(#named, MOST_NAMED)) .. rest
end

---@param symptom Symptom
---@param found string[][]
---@return Finding
local function explain(symptom, found)
  local captures = symptom.each and { list_each(symptom.each, found) } or found[1]
  if symptom.is_class_version then
    captures = { tostring(tonumber(captures[1]) - java.CLASS_VERSION_BASE) }
  end
  return {
    problem = symptom.problem:format(table.unpack(captures)),
    fix = symptom.fix:format(table.unpack(captures)),
    is_fatal = true,
  }
end

---@param lines string[] what the game printed; for a crash, only since it was ready
---@return Finding?
return function(lines)
  local last = {}
  for index = math.max(1, #lines - SEARCHED_LINES + 1), #lines do
    last[#last + 1] = text.plain(text.valid(lines[index]:sub(1, LONGEST_LINE)))
  end
  for _, symptom in ipairs(SYMPTOMS) do
    for _, pattern in ipairs(symptom.patterns) do
      local found = matches(last, pattern)
      if found[1] then
        return explain(symptom, found)
      end
    end
  end
end
