<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="FlattenSurface" label="Flatten Surface" class="vtkFlattenSurface"
        base_proxygroup="internal_filters" base_proxyname="EmbeddingPorts">
      <Documentation short_help="Lay a surface, a scan or a thick sheet flat."
          long_help="Unrolls a mesh, a point cloud or a thin solid at true scale, in one layer.">
        Cuts the surface until it lies flat with little strain and no overlap, and squares the map
        up. Arrays stay on it, and vectors turn with it. Apply shows the map and Play shows it
        opening. The Embedding table is a model for Manifold Map.
      </Documentation>

      <InputProperty name="Input" command="SetInputConnection" override="1">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkDataSet"/>
        </DataTypeDomain>
        <InputArrayDomain name="point_scalars" attribute_type="point" number_of_components="1"
            optional="1"/>
        <Documentation>A mesh, a point cloud or a thin solid, in one block or many.</Documentation>
      </InputProperty>

      <!-- The client part shows Summary here. A group needs a property, and this has no widget. -->
      <PropertyGroup panel_widget="manifold_summary">
        <Property name="Input"/>
      </PropertyGroup>

      <DoubleVectorProperty name="MaximumStrain" label="Maximum Strain" command="SetMaximumStrain"
          number_of_elements="1" default_values="0.1">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>
          Cuts are added until the RMS relative change of the edge lengths is below this. Raise it
          for fewer seams.
        </Documentation>
      </DoubleVectorProperty>

      <IntVectorProperty name="KeepHeight" label="Keep Height" command="SetKeepHeight"
          number_of_elements="1" default_values="1">
        <BooleanDomain name="bool"/>
        <Documentation>
          Put each point at its signed height above the flat surface. Off, z is 0. The array Height
          has it in either case.
        </Documentation>
      </IntVectorProperty>

      <DoubleVectorProperty name="SmoothingLength" label="Smoothing Length" command="SetSmoothingLength"
          number_of_elements="1" default_values="0">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>
          Relief narrower than this is height, not surface. 0 takes out only the noise of a scan.
        </Documentation>
      </DoubleVectorProperty>

      <StringVectorProperty name="SeamArray" label="Seam Array" command="SetSeamArray"
          number_of_elements="1" default_values="None" panel_visibility="advanced">
        <ArrayListDomain name="array_list" input_domain_name="point_scalars" none_string="None">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Hints>
          <NoDefault/>
          <PropertyWidgetDecorator type="InputDataTypeDecorator" name="vtkDataSet" mode="visibility"/>
        </Hints>
        <Documentation>
          A point array that steers the cut when a closed surface or a tube is laid flat. The seam
          prefers high values; mark a path with 1 among zeros to give it exactly.
        </Documentation>
      </StringVectorProperty>

      <IntVectorProperty name="Side" label="Side" command="SetSide"
          number_of_elements="1" default_values="0" panel_visibility="advanced">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Outside"/>
          <Entry value="1" text="Inside"/>
        </EnumerationDomain>
        <Documentation>
          The side that faces up, and on which the height is positive. Outside is the convex side.
        </Documentation>
      </IntVectorProperty>

      <DoubleVectorProperty name="XDirection" label="X Direction" command="SetXDirection"
          number_of_elements="3" default_values="0 0 0" panel_visibility="advanced">
        <Documentation>
          The direction in the input that x follows on the map. With zeros, x follows a tube's axis,
          or else the long side of the smallest rectangle round the map.
        </Documentation>
      </DoubleVectorProperty>

      <IntVectorProperty name="UseOrigin" label="Use Origin" command="SetUseOrigin"
          number_of_elements="1" default_values="0" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>Put a chosen point at the origin, in place of the map's center.</Documentation>
      </IntVectorProperty>

      <DoubleVectorProperty name="Origin" label="Origin" command="SetOrigin"
          number_of_elements="3" default_values="0 0 0" panel_visibility="advanced">
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="UseOrigin"
              value="1"/>
        </Hints>
        <Documentation>The input's point that is nearest to this goes to the origin.</Documentation>
      </DoubleVectorProperty>

      <IntVectorProperty name="TurnVectors" label="Turn Vectors" command="SetTurnVectors"
          number_of_elements="1" default_values="1" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Hints>
          <PropertyWidgetDecorator type="InputDataTypeDecorator" name="vtkDataSet" mode="visibility"/>
        </Hints>
        <Documentation>
          Turn vectors and tensors with the shape, so that glyphs and streamlines stay right. Off,
          they keep their components in the input's axes.
        </Documentation>
      </IntVectorProperty>

      <Hints>
        <View type="RenderView" port="0"/>
        <PipelineIcon name="GEOMETRY" port="0"/>
        <View type="None" port="1"/>
        <View type="None" port="2"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
