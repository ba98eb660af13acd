lockfileVersion: '9.0'

settings:
  autoInstallPeers: true
  excludeLinksFromLockfile: false

catalogs:
  default:
    '@google/genai':
      specifier: ^1.40.0
      version: 1.52.0

importers:

  .: {}

  apps/alias:
    dependencies:
      gemini:
        specifier: npm:@google/genai@~1.45.0
        version: '@google/genai@1.45.0'

  apps/new:
    dependencies:
      '@google/genai':
        specifier: ^2.11.0
        version: 2.32.0

  apps/old:
    dependencies:
      '@google/genai':
        specifier: 'catalog:'
        version: 1.52.0

packages:

  '@google/genai@1.45.0':
    engines: {node: '>=20.0.0'}
    peerDependencies:
      '@modelcontextprotocol/sdk': ^1.25.2
    peerDependenciesMeta:
      '@modelcontextprotocol/sdk':
        optional: true

  '@google/genai@1.52.0':
    engines: {node: '>=20.0.0'}
    peerDependencies:
      '@modelcontextprotocol/sdk': ^1.25.2
    peerDependenciesMeta:
      '@modelcontextprotocol/sdk':
        optional: true

  '@google/genai@2.32.0':
    engines: {node: '>=20.0.0'}
    peerDependencies:
      '@modelcontextprotocol/sdk': ^1.25.2
    peerDependenciesMeta:
      '@modelcontextprotocol/sdk':
        optional: true

snapshots:

  '@google/genai@1.45.0':
    dependencies:
      google-auth-library: 10.9.1
      p-retry: 4.6.2
      protobufjs: 7.6.6
      ws: 8.23.4
    transitivePeerDependencies:
      - bufferutil
      - supports-color
      - utf-8-validate

  '@google/genai@1.52.0':
    dependencies:
      google-auth-library: 10.9.1
      p-retry: 4.6.2
      protobufjs: 7.6.6
      ws: 8.23.4
    transitivePeerDependencies:
      - bufferutil
      - supports-color
      - utf-8-validate

  '@google/genai@2.32.0':
    dependencies:
      google-auth-library: 10.9.1
      p-retry: 4.6.2
      protobufjs: 7.6.6
      ws: 8.23.4
    transitivePeerDependencies:
      - bufferutil
      - supports-color
      - utf-8-validate
