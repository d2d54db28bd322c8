<pqevents>
  <pqevent object="pqClientMainWindow/menubar" command="activate" arguments="menuFilters"/>
  <pqevent object="pqClientMainWindow/menubar/menuFilters/Alphabetical" command="activate"
      arguments="ManifoldDeformation"/>
  <pqevent object="pqClientMainWindow/propertiesDock/propertiesPanel/Accept" command="activate"
      arguments=""/>
  <pqevent object="pqClientMainWindow/VCRToolbar/actionVCRPlay" command="activate" arguments=""/>
</pqevents>
