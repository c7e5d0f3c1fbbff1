appId: app.skillcase.desktop
productName: Skillcase
artifactName: ${name}-${version}-${os}-${arch}.${ext}
directories:
  output: release
  buildResources: resources
# Everything is bundled, so no node_modules go in.
files:
  - out/**
  - LICENSE
npmRebuild: false
publish: null
electronLanguages: [en, en-US, zh_CN, zh-CN]

electronFuses:
  # On, because agents start the MCP server with this binary.
  runAsNode: true
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  resetAdHocDarwinSignature: true

mac:
  target: [dmg, zip]
  category: public.app-category.developer-tools
win:
  target: [nsis]
nsis:
  oneClick: false
  allowToChangeInstallationDirectory: true
linux:
  target: [AppImage, deb, tar.gz]
  category: Development
  # The command line is `skillcase`.
  executableName: skillcase-app
  maintainer: The Skillcase contributors
