<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="SnapshotsToTable" label="Snapshots To Table" class="vtkSnapshotsToTable">
      <Documentation short_help="Make one table row of each time step, image or block."
                     long_help="Make one table row of each time step, image slice or block.">
        Turns a time series, an image stack or the blocks of a composite data set into samples for
        Manifold Deformation. Each snapshot becomes one row, in which a wide column holds all
        values of each field. Index, Time, Name and each run's field data label the rows, and are
        not features by default.
      </Documentation>
      <InputProperty name="Input" command="SetInputConnection">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkDataSet"/>
          <DataType value="vtkTable"/>
          <DataType value="vtkCompositeDataSet"/>
        </DataTypeDomain>
        <InputArrayDomain name="input_array" attribute_type="any-except-field" optional="1"/>
        <Documentation>A time series, an image stack or a composite data set.</Documentation>
      </InputProperty>
      <IntVectorProperty name="Snapshots" command="SetSnapshots" number_of_elements="1"
                         default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Automatic"/>
          <Entry value="1" text="Time Steps"/>
          <Entry value="2" text="Blocks"/>
          <Entry value="3" text="Slices"/>
        </EnumerationDomain>
        <Documentation>What becomes a row. Automatic takes the time steps if there are several,
        else the slices of an image along Z, else the blocks of a composite data set.
        </Documentation>
      </IntVectorProperty>
      <StringVectorProperty name="Arrays" command="AddArray" clean_command="ClearArrays"
                            repeat_command="1" number_of_elements_per_command="1">
        <ArrayListDomain name="array_list" input_domain_name="input_array">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Hints>
          <NoDefault/>
        </Hints>
        <Documentation>The arrays whose values make a row. With none ticked, every floating-point
        field that varies is taken.
        </Documentation>
      </StringVectorProperty>
      <StringVectorProperty name="Array" command="SetInputArrayToProcess" number_of_elements="5"
                            element_types="0 0 0 0 2" default_values_delimiter=";"
                            default_values="0;0;0;0;Automatic" panel_visibility="advanced">
        <ArrayListDomain name="array_list" input_domain_name="input_array" none_string="Automatic">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Hints>
          <NoDefault/>
          <PropertyWidgetDecorator type="GenericDecorator" mode="enabled_state"
                                   property="UseCoordinates" value="0"/>
        </Hints>
        <Documentation>One array to take, beside those ticked under Arrays. Unlike them, it tells a
        cell array from a point array of the same name.
        </Documentation>
      </StringVectorProperty>
      <IntVectorProperty name="UseCoordinates" label="Use Coordinates" command="SetUseCoordinates"
                         number_of_elements="1" default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>Use the points' coordinates, for a mesh that moves. Only the fields that are
        ticked under Arrays are then taken too.
        </Documentation>
      </IntVectorProperty>
      <Hints>
        <!-- A spreadsheet would make one column of every value in a row. -->
        <View type="None"/>
        <PipelineIcon name="SpreadSheetView"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
